"""Looks at a game as Redis holds it, behind the API's back."""

import json
import re
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from stammtisch.store import keys
from stammtisch.table import setting_up
from tests.support.processes import wait_until


def keys_of(table):
    """The state, the event log and the idempotency keys."""
    return keys.of_game(keys.shard_of(table.id), table.id)


def snapshot(redis, table):
    game, log, receipts = keys_of(table)
    return redis.client.hgetall(game), redis.client.lrange(log, 0, -1), redis.client.hgetall(receipts)


def stored_game(redis, table):
    return json.loads(redis.client.hget(keys_of(table)[0], "state"))


@contextmanager
def editing(redis, table):
    game = stored_game(redis, table)
    yield game
    redis.client.hset(keys_of(table)[0], "state", json.dumps(game))


@contextmanager
def unchanged(redis, table):
    before = snapshot(redis, table)
    yield
    assert snapshot(redis, table) == before


def arrange(redis, table, *hands, turn=0):
    """Puts a round of King and Peasant, past its opening, at these hands. A seat with none is out."""
    with editing(redis, table) as game:
        game["state"].update(
            hands=[hand.split() for hand in hands],
            played=[["2C"], *[[]] * (len(hands) - 1)],
            out=[seat for seat, hand in enumerate(hands) if not hand],
            turn=turn,
        )


def secrets_from(dice):
    """Games that are opened within can be repeated, although they have no seed, which would exempt their host."""
    return patch.object(setting_up, "secrets", SimpleNamespace(token_bytes=dice.randbytes))


def expire(redis, table):
    """What Redis does when the game's time is up."""
    for key in keys_of(table):
        redis.client.pexpire(key, 0)


def subscribers(redis, table):
    return redis.client.pubsub_shardnumsub(keys.game_channel(table.id))[0][1]


def wait_for_follower(redis, table):
    wait_until(lambda: subscribers(redis, table), what="a client to wait on the game")


def cut_to(saved, found):
    """What was found, less the fields that have been added since."""
    if isinstance(saved, dict) and isinstance(found, dict):
        return {name: cut_to(saved[name], value) for name, value in found.items() if name in saved}
    if isinstance(saved, list) and isinstance(found, list) and len(saved) == len(found):
        return list(map(cut_to, saved, found))
    # Before 2.0.0 a time on the full second had no fraction.
    return saved if isinstance(saved, str) and found == re.sub(r"(T\d\d:\d\d:\d\d)Z$", r"\1.000000Z", saved) else found


def age(redis, table, seconds):
    """As if Redis's clock had moved on."""
    for key in keys_of(table):
        if (left := redis.client.pttl(key)) > 0:
            redis.client.pexpire(key, left - seconds * 1000)
