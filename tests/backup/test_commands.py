"""`stammtisch export` and `stammtisch import`, as an operator runs them."""

import gzip
import os
import pty
import resource
import stat
import subprocess

from tests.backup.moving import COMMAND, copies_in, everything, exported, stammtisch
from tests.support.processes import environment, free_port, wait_until
from tests.support.stored import editing, keys_of, snapshot


def mode(file):
    return stat.S_IMODE(file.stat().st_mode)


def test_a_packed_file_replaces_an_open_one_and_is_imported(api, redis, target, tmp_path):
    api.create(), api.create()
    file = tmp_path / "games.jsonl.gz"
    file.touch(0o644)
    said = stammtisch("export", file, store=redis.url, umask=0)
    assert f"Exported 2 games to {file}.\n" in said and "live hands and secrets" in said
    assert (mode(file), list(tmp_path.iterdir())) == (0o600, [file])
    assert len(copies_in(gzip.decompress(file.read_bytes()))) == 2
    assert stammtisch("import", "--moved", file, store=target.url) == "Imported 2 games into the Redis of REDIS_URL.\n"
    assert everything(target.client) == everything(redis.client)


def test_the_file_is_private_while_it_is_written_and_is_removed_on_sigterm(api, redis, tmp_path):
    api.create()
    redis.client.execute_command("CLIENT", "PAUSE", 3000, "ALL")
    try:
        command, variables = [*COMMAND, "export", tmp_path / "games"], environment(REDIS_URL=redis.url)
        with subprocess.Popen(command, env=variables, umask=0, stderr=subprocess.DEVNULL) as export:
            (partial,) = wait_until(lambda: list(tmp_path.iterdir()))
            assert mode(partial) == 0o600
            export.terminate()
    finally:
        redis.client.client_unpause()
    assert (export.returncode, list(tmp_path.iterdir())) == (1, [])


def test_standard_output_is_made_private_if_it_is_a_file_and_refused_if_a_terminal(api, redis, tmp_path):
    table, file = api.create(), tmp_path / "games"
    with file.open("wb") as output:
        file.chmod(0o644)
        stammtisch("export", "-", store=redis.url, stdout=output)
    assert (mode(file), [copy.id for copy in copies_in(file.read_bytes())]) == (0o600, [table.id])
    ends = pty.openpty()
    assert "not written to a terminal" in stammtisch("export", "-", store=redis.url, stdout=ends[1], status=2)
    for end in ends:
        os.close(end)


def test_an_export_that_fails_or_finds_no_games_leaves_a_good_backup(api, redis, target, tmp_path):
    api.create(), api.create()
    file, good = tmp_path / "games", exported(redis.url)
    file.write_bytes(good)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(good) // 2,) * 2)

    for words, more in {
        f"Cannot write {file}: File too large": {"store": redis.url, "preexec_fn": little_room},
        "Cannot read the store": {"store": f"redis://127.0.0.1:{free_port()}"},
        "The store has no games": {"store": target.url},
        "No service has kept games in": {"store": tmp_path / "mistyped"},
    }.items():
        assert words in stammtisch("export", file, status=1, **more)
        assert (file.read_bytes(), list(tmp_path.iterdir())) == (good, [file])


def test_a_bad_file_imports_nothing_and_a_bad_pipe_only_whole_games(api, redis, target, tmp_path):
    tables = {table.id: table for table in (api.create(), api.create(), api.create())}
    whole, file = exported(redis.url), tmp_path / "games"
    file.write_bytes(whole[:-200])
    said = stammtisch("import", file, store=target.url, status=1)
    assert f"{file} is cut off at line 4" in said and "Nothing was imported." in said
    assert "is cut off at line 4" in stammtisch(
        "import", "--check", "-", store=target.url, input=whole[:-200], status=1
    )
    assert target.client.keys() == []

    assert "Imported 2 games before that." in stammtisch(
        "import", "--moved", "-", store=target.url, input=whole[:-200], status=1
    )
    *first, last = (tables[copy.id] for copy in copies_in(whole))
    assert [snapshot(target, table) for table in first] == [snapshot(redis, table) for table in first]
    assert not target.client.exists(*keys_of(last))
    said = stammtisch("import", "-", store=target.url, input=gzip.compress(whole))
    assert "Imported 1 game into" in said and "There already, and left alone: 2." in said


def test_a_full_redis_stops_the_import_between_games_and_a_repeat_goes_on(api, redis, target, tmp_path):
    tables, file = [api.create() for _ in range(6)], tmp_path / "games"
    for table in tables:
        redis.client.hset(keys_of(table)[2], "ballast", "x" * 400_000)
    file.write_bytes(exported(redis.url))
    target.client.config_set("maxmemory", target.client.info()["used_memory"] + 2_200_000)
    assert "Redis is full. Run this again to go on. Imported" in stammtisch(
        "import", "--moved", file, store=target.url, status=1
    )
    assert {target.client.exists(*keys_of(table)) for table in tables} == {0, 3}
    target.client.config_set("maxmemory", 1)
    assert copies_in(exported(target.url))  # A full Redis can still be backed up.
    target.client.config_set("maxmemory", 0)
    stammtisch("import", "--moved", file, store=target.url)
    assert everything(target.client) == everything(redis.client)


def test_a_game_of_a_newer_release_is_exported_but_named_and_left_for_that_release(api, redis, target, tmp_path):
    sound, newer, file = api.create(), api.create(), tmp_path / "games"
    with editing(redis, newer) as game:
        game["format"] = 99
    said = stammtisch("export", file, store=redis.url)
    assert newer.id in said and "Exported 2 games" in said
    said = stammtisch("import", file, store=target.url, status=1)
    assert newer.id in said and "Left out, as a newer release stored them: 1." in said
    assert [target.client.exists(keys_of(table)[0]) for table in (sound, newer)] == [1, 0]


def test_one_game_can_be_picked_out(api, redis, target, tmp_path):
    wanted, _, file = api.create(), api.create(), tmp_path / "games"
    file.write_bytes(exported(redis.url))
    said = stammtisch("import", file, "--game", wanted.id, "--game", "abc", store=target.url, status=1)
    assert "has no game abc. Nothing was imported." in said
    stammtisch("import", file, "--game", f" {wanted.id.upper()}", store=target.url)
    assert [copy.id for copy in copies_in(exported(target.url))] == [wanted.id]
