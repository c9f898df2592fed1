"""Games as a release stored them, with all that it answered about them and how they went on.

The files of a released format are never rewritten. For a new format, replace the scenes below with some that need it,
and run: python -m tests.games.formats. That writes only the scenes that have no file yet.
"""

import json
import tempfile
import uuid
from pathlib import Path

from stammtisch.api.app import create_app
from stammtisch.games.service import Service
from stammtisch.games.storage.formats import NEWEST
from stammtisch.settings import Settings
from stammtisch.store import keys
from tests.released import scenes
from tests.support.client import KARNOEFFEL, NAMES, Api, Table, first_legal, ok
from tests.support.processes import RedisServer
from tests.support.stored import keys_of, stored_game

FOLDER = Path(__file__).parent / "stored"
NOW = 1_800_000_000_000
TABLE = {"seed": "format", "turn_seconds": 60}


def _some_have_gone(api):
    """Cem went long ago, with points. Ben, who has a key, has just left."""
    scene = scenes.dropping_in(api, let_bots_play=None)
    scene.table.change(turn_seconds=60, title="Stammtisch")
    scene.vacate(1, 1)
    return scene.table, scene.sent


def _a_substitute_waits(api):
    """The deal is two moves off, and neither is that seat's, so no bot has to stand in."""
    fields = {"options": {"rounds_to_win": 2}, "shared_host": True, "hints": False, "shuffle_seats": True, **TABLE}
    trial, table = (api.create(KARNOEFFEL, **fields) for _ in range(2))
    version = trial.play_until(lambda view: view["round"] == 2)["version"]
    trial.delete(who="host")
    turn = table.play_until(lambda view: view["version"] == version - 2)["turn"]
    seat = (turn + 2) % 4
    table.tokens[seat] = ok(table.post(f"/seats/{seat}/token", {"name": "Eli"}, turn))["token"]
    assert table.view(seat)["seats"][seat]["handed_over"]
    return table, []


def _quick_play_waits(api):
    body = {"ruleset": KARNOEFFEL, "name": "Ada", "bots_after_seconds": 600}
    request = {"method": "POST", "path": "/v1/quick-play", "body": body, "key": str(uuid.uuid4())}
    ada = ok(api.request(**request), 201)
    ben = ok(api.post("/v1/quick-play", body | {"name": "Ben", "token": scenes.BENS_KEY}), 201)
    return Table(api, {"id": ada["game_id"], "host_token": None, "invite": "none", "seats": [ada, ben]}), [request]


# Each gives its table, and the requests that it sent under an idempotency key.
SCENES = {
    "king_and_peasant-gone": _some_have_gone,
    "karnoeffel-substitute": _a_substitute_waits,
    "karnoeffel-quick-play": _quick_play_waits,
}


def put(saved, api, redis, clock):
    """Into Redis, as it was. Returns the table."""
    clock.now = saved.get("now", NOW)
    for key, fields in saved["redis"]["hashes"].items():
        redis.client.hset(key, mapping=fields)
    for key, entries in saved["redis"]["lists"].items():
        redis.client.rpush(key, *entries)
    for key, scores in saved["redis"]["sorted_sets"].items():
        redis.client.zadd(key, scores)
    table = Table(api, saved["created"])
    table.tokens = dict(saved["tokens"])
    return table


def load(name, api, redis, clock):
    """The table of a file, named as in "3/karnoeffel-restored"."""
    return put(json.loads((FOLDER / f"format-{name}.json").read_text(encoding="utf-8")), api, redis, clock)


def without_blanks(events):
    """Most of an event's fields do not apply, and would be most of the file."""
    return [
        {name: value for name, value in event.items() if value not in (None, [], {}) and value is not False}
        for event in events
    ]


def _answers(table):
    """A seat's events are kept only where they differ from a spectator's."""
    public = table.events()
    return {
        "record": ok(table.get("/record")),
        "events": without_blanks(public),
        "callers": [
            {
                "who": who,
                "view": table.view(who),
                "own_events": without_blanks(
                    e for e, all_see in zip(table.events(who), public, strict=True) if e != all_see
                ),
            }
            for who, token in table.tokens.items()
            if token or who is None
        ],
    }


def _redis_contents(client, table):
    game, log, receipts = keys_of(table)

    def fields(key):
        return {name.decode(): value.decode() for name, value in client.hgetall(key).items()}

    def entries(key):
        found = client.zrange(key, 0, -1, withscores=True)
        return {member.decode(): score for member, score in found if table.id in member.decode()}

    indexes = [key.decode() for key in client.scan_iter(_type="zset")]
    hashes = (game, receipts, keys.app_lists(keys.shard_of(table.id))[1])
    return {
        "hashes": {key: fields(key) for key in hashes if fields(key)},
        "lists": {log: [entry.decode() for entry in client.lrange(log, 0, -1)]},
        "sorted_sets": {key: entries(key) for key in indexes if entries(key)},
    }


def play_to_the_end(table):
    """No bot moves, so that a stronger one would change no ending."""
    game = table.summary()
    if game["status"] == "finished":
        return
    if game["paused"]:
        table.change(paused=False)
    for seat in game["seats"]:
        number = seat["seat"]
        if seat["away"]:
            table.set_away(number, False)
        elif seat["bot"]:
            table.tokens[number] = ok(table.post(f"/seats/{number}/token", who="host"))["token"]
        elif number in game["open_seats"] and game["status"] == "waiting":
            table.join(NAMES[number])
    if 0 in (game["options"].get("rounds"), game["options"].get("rounds_to_win")):
        ok(table.post("/end", {"after_round": True}, "host"))
    table.play_until()


def _capture(table, sent, redis):
    keyed = [{"path": "/messages", "body": {"text": "Grüß Gott"}, "who": 0, "key": "hello"}]
    ok(table.post(**keyed[0]), 201)
    if (game := table.summary())["turn"] is not None:
        view = table.view_on_turn()
        keyed.append({"path": "/moves", "body": first_legal(view), "who": view["you"], "key": "move"})
        ok(table.post(**keyed[-1]))
    if game["status"] != "finished" and table.tokens["host"]:
        keyed.append({"path": "/invite", "who": "host", "key": "6f1c0a52-8f0e-4d55-9b57-0c3a5a1d7e42"})
        table.created["invite"] = ok(table.post(**keyed[-1]))["invite"]
    assert stored_game(redis, table)["format"] == NEWEST
    saved = {
        "created": table.created,
        "tokens": list(table.tokens.items()),
        "keyed_requests": keyed,
        "sent": [request for request in sent if table.api.request(**request).ok],  # Some senders have gone.
        "redis": _redis_contents(redis.client, table),
        **_answers(table),
    }
    play_to_the_end(table)
    return saved | {"last_view": table.view()}


def _as_text(value, depth=0):
    """One line for each event, entry or view."""
    if isinstance(value, dict) and depth < 3 and "id" not in value:
        return "{\n" + ",\n".join(f"{json.dumps(k)}: {_as_text(v, depth + 1)}" for k, v in value.items()) + "\n}"
    if isinstance(value, list):
        return "[\n" + ",\n".join(json.dumps(item, ensure_ascii=False) for item in value) + "\n]"
    return json.dumps(value, ensure_ascii=False)


def main():
    folder = FOLDER / f"format-{NEWEST}"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as redis:
        service = Service(Settings(redis_url=redis.url, rate_limits=False, log_level="error"), lambda: NOW)
        for name, scene in SCENES.items():
            if not (file := folder / f"{name}.json").exists():
                redis.client.flushall()
                saved = _capture(*scene(Api.of_app(create_app(service))), redis)
                file.write_text(_as_text(saved) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
