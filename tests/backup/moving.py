"""Exports and imports, in this process or by the real commands."""

import io
import subprocess
import sys
from contextlib import closing

from stammtisch.games.backup import lines
from stammtisch.games.backup.transfer import Transfer
from stammtisch.settings import Settings
from tests.support.processes import environment

COMMAND = [sys.executable, "-m", "stammtisch"]


def exported(url):
    with closing(Transfer(Settings(redis_url=url))) as transfer:
        return b"".join(transfer.export())


def copies_in(content):
    return list(lines.read(io.BufferedReader(io.BytesIO(content))))


def imported(content, url, moved=False, **settings):
    """How many games had each outcome, by its name."""
    with closing(Transfer(Settings(redis_url=url, **settings))) as transfer:
        transfer.restore(copies_in(content), moved)
        return {outcome.name: count for outcome, count in transfer.tally.items()}


def moved(content, url, **settings):
    return imported(content, url, moved=True, **settings)


def stammtisch(*arguments, store, status=0, **options):
    """`store` is a Redis URL or a data folder. Returns all that it said, unless standard output is taken."""
    variables = {"REDIS_URL" if isinstance(store, str) else "STAMMTISCH_DATA_DIR": store}
    options.setdefault("stdout", subprocess.PIPE)
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, env=environment(**variables), stderr=subprocess.PIPE, timeout=120, **options)
    said = ((done.stdout or b"") + done.stderr).decode()
    assert done.returncode == status and "Traceback" not in said, said
    return said


def everything(client):
    """All that a Redis holds of games and their indexes, with each key's expiry."""
    read = {
        b"hash": client.hgetall,
        b"list": lambda key: client.lrange(key, 0, -1),
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
    }
    names = [key for key in client.keys("*") if key.split(b":")[2] not in (b"limit", b"presence", b"pulse", b"outages")]
    return {key: (read[client.type(key)](key), client.pexpiretime(key)) for key in names}
