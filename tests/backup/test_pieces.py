"""A long game travels in pieces, and is never there by half."""

from contextlib import closing

import click
import pytest
from msgspec.structs import replace
from redis import ResponseError

from stammtisch.cli.import_ import command
from stammtisch.games.backup import lines
from stammtisch.games.backup.transfer import Transfer
from stammtisch.settings import Settings
from stammtisch.store import arrivals, keys
from stammtisch.store.client.retries import RetryingClient, StoreUnavailable
from stammtisch.store.copies import PIECE
from tests.backup.moving import copies_in, everything, exported, moved, stammtisch
from tests.support.client import ok, refused
from tests.support.processes import RedisServer, free_port, wait_until
from tests.support.stored import editing, keys_of, snapshot

MORE = 10 * PIECE + 1


@pytest.fixture
def table(api, redis):
    table = api.create()
    ok(table.post("/messages", {"text": "Again"}, 0, key="first"), 201)
    _, log, used_keys = keys_of(table)
    redis.client.rpush(log, *[redis.client.lindex(log, -1).replace(b"Again", b"%d" % n) for n in range(MORE)])
    redis.client.hset(used_keys, mapping={f"key {n}": n for n in range(MORE)})
    with editing(redis, table) as game:
        game["last_event_id"] += MORE
    return table


def importing(url, copies):
    with closing(Transfer(Settings(redis_url=url))) as transfer:
        transfer.restore(copies, moved=True)
        return {outcome.name: count for outcome, count in transfer.tally.items()}


@pytest.mark.parametrize("in_one_line", [False, True], ids=["version 2", "version 1"])
def test_no_call_carries_more_than_a_piece(table, redis, target, monkeypatch, in_one_line):
    sizes, run = [], RetryingClient.run

    def count(value):
        return sum(map(count, value)) if isinstance(value, list | tuple) else 1

    def counting(client, shard, script, keys, args, replicated=False):
        reply = run(client, shard, script, keys, args, replicated)
        sizes.append(count([keys, args, reply]))
        return reply

    monkeypatch.setattr(RetryingClient, "run", counting)
    copies = copies_in(exported(redis.url))
    assert len(copies) > 10
    if in_one_line:
        _, log, used_keys = snapshot(redis, table)
        copies = [replace(copies[-1], log=log, used_keys=used_keys, number=0)]
    assert importing(target.url, copies) == {"SOUND": 1}
    assert everything(target.client) == everything(redis.client) and PIECE < max(sizes) < 4 * PIECE


def test_moves_during_its_export_are_left_out(table, redis, target, restored):
    view = table.view(0)
    with closing(Transfer(Settings(redis_url=redis.url))) as transfer:
        content = b""
        for number, line in enumerate(transfer.export()):
            content += line
            assert number == 0 or table.step()
    assert moved(content, target.url) == {"SOUND": 1}
    assert table.via(restored).view(0) == view


def test_one_that_is_deleted_during_its_export_is_left_out(api, table, redis, target):
    other = api.create()
    with closing(Transfer(Settings(redis_url=redis.url))) as transfer:
        content = b""
        for line in transfer.export():
            content += line
            if table.id.encode() in line:
                table.delete(who="host")
    assert moved(content, target.url) == {"SOUND": 1}
    assert {key.decode() for key in target.client.keys("*")} == {
        *keys_of(other)[:2],
        keys.unfinished(keys.shard_of(other.id)),
    }


def test_it_is_out_of_sight_until_its_last_piece_and_an_import_that_breaks_off_leaves_nothing(
    table, redis, target, restored
):
    def cut_short():
        for copy in copies_in(exported(redis.url))[:-1]:
            yield copy
            assert refused(table.via(restored).get()) == (404, "game_not_found")
            pieces = target.client.keys("*:import:*")
            assert pieces and all(0 < target.client.ttl(key) <= 3600 for key in pieces)  # for after a SIGKILL
        raise lines.BadFile("is cut off")

    with pytest.raises(lines.BadFile):
        importing(target.url, cut_short())
    assert everything(target.client) == {}


@pytest.mark.parametrize("lost", ["log", "keys"])
def test_pieces_that_redis_loses_on_the_way_fail_the_import(table, redis, target, lost):
    def losing():
        for copy in copies_in(exported(redis.url)):
            if copy.number == 5:
                target.client.delete(*target.client.keys(f"*:import:*:{lost}"))
            yield copy

    with pytest.raises(StoreUnavailable, match="lost the earlier pieces"):
        importing(target.url, losing())
    assert everything(target.client) == {}


def test_a_call_that_is_sent_twice_adds_nothing_and_the_game_counts_as_imported(table, redis, target, monkeypatch):
    run = RetryingClient.run
    monkeypatch.setattr(RetryingClient, "run", lambda *args, **more: [run(*args, **more) for _ in range(2)][1])
    assert moved(exported(redis.url), target.url) == {"SOUND": 1}
    assert everything(target.client) == everything(redis.client)


def test_so_it_does_if_it_is_played_on_between_the_two(api, redis, target, restored, monkeypatch):
    table, run = api.create(), RetryingClient.run

    def twice(client, shard, script, *more, **named):
        if script is arrivals.PUT:
            run(client, shard, script, *more, **named)
            table.via(restored).step()
        return run(client, shard, script, *more, **named)

    monkeypatch.setattr(RetryingClient, "run", twice)
    assert moved(exported(redis.url), target.url) == {"SOUND": 1}
    assert table.via(restored).summary()["version"] == 2


def test_an_import_that_does_not_hear_back_does_not_say_that_it_stored_nothing(
    api, redis, target, tmp_path, monkeypatch
):
    table, run = api.create(), RetryingClient.run

    def deaf(client, shard, script, *more, **named):
        reply = run(client, shard, script, *more, **named)
        if script is arrivals.PUT:
            raise StoreUnavailable("no reply")
        return reply

    (tmp_path / "games").write_bytes(exported(redis.url))
    monkeypatch.setattr(RetryingClient, "run", deaf)
    monkeypatch.setattr("stammtisch.cli.import_.read_settings", lambda: Settings(redis_url=target.url))
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    with pytest.raises(click.ClickException) as caught:
        command.callback(str(tmp_path / "games"), check=False, game_ids=(), moved=False)
    assert caught.value.message.endswith(f"The game {table.id} may have been stored too, whole.")
    assert target.client.exists(*keys_of(table)[:2]) == 2


def fail_the_disk(server):
    server.client.config_set("save", "3600 1")
    (server.folder / "dump.rdb").mkdir()
    server.client.bgsave()
    wait_until(lambda: server.client.info("persistence")["rdb_last_bgsave_status"] == "err")


CANNOT_WRITE = {
    "its disk has failed": fail_the_disk,
    "it lacks replicas": lambda server: server.client.config_set("min-replicas-to-write", 1),
    "it is a replica with no primary": lambda server: server.client.replicaof("127.0.0.1", free_port()),
}


@pytest.mark.parametrize("cause", CANNOT_WRITE)
def test_an_export_works_when_redis_cannot_write(table, redis, tmp_path, cause):
    with RedisServer(tmp_path / "redis") as server:
        moved(exported(redis.url), server.url)
        CANNOT_WRITE[cause](server)
        with pytest.raises(ResponseError):
            server.client.set("a", "b")
        said = stammtisch("export", tmp_path / "games", store=server.url)
    assert "Exported 1 game to" in said and ("Only a replica" in said) == ("no primary" in cause)
    assert [entry for copy in copies_in((tmp_path / "games").read_bytes()) for entry in copy.log] == snapshot(
        redis, table
    )[1]
