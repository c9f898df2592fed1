"""The frames of a finished round are held to the views that were served while it was played."""

from collections import Counter, defaultdict
from itertools import chain
from random import Random

import msgspec
import pytest

from stammtisch.api.app import create_app
from stammtisch.games import round_frames
from stammtisch.games.migrations import old_rounds
from stammtisch.games.storage import round_starts
from stammtisch.games.storage.round_starts import Start, encode
from stammtisch.rules import RULESETS
from stammtisch.store.client.retries import RetryingClient
from stammtisch.table import replaying
from stammtisch.table.access import Caller
from tests.backup.moving import exported, imported
from tests.evening.evening import house_rules
from tests.games.formats import FOLDER, load, play_to_the_end
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, in_phase, ok, refused, types
from tests.support.frames import all_frames, check_frames, forget_the_starts, frames_of, played_at_random
from tests.support.stored import editing, keys_of, stored_game, unchanged

NO_ROUND = (404, "round_not_found")
STORED = sorted(f"{path.parent.name[7:]}/{path.stem}" for path in FOLDER.glob("*/*.json"))


@pytest.mark.parametrize(
    ("ruleset", "seats", "fields"),
    [
        (KARNOEFFEL, 4, {"options": {"rounds_to_win": 2}, "deals": [[["7H", "JH"], [], ["2C"]]]}),
        (KING_AND_PEASANT, 3, {"options": {"rounds": 2}, "deals": [[], [["AS", "AH"], ["2C"]]]}),
        (KING_AND_PEASANT, 4, {"options": {"rounds": 2, "duels": False} | house_rules(0) | {"king_chooses": True}}),
    ],
)
def test_each_frame_is_what_the_seats_saw_with_or_without_the_rounds_start(api, redis, ruleset, seats, fields):
    table = api.create(ruleset, seats, seed="frames", **fields)
    seen = played_at_random(table, Random(0))
    with unchanged(redis, table):
        found = all_frames(table)
    assert len(found) >= 2
    for round, frames in enumerate(found, 1):
        check_frames(frames, round, seen, table.events())
    forget_the_starts(redis, table)
    assert all_frames(table) == found


def test_the_secrets_of_a_finished_round_are_told_to_everybody(api):
    options = {"rounds": 2, "duels": False, "king_chooses": True, "vice_titles": True}
    table = api.create(seats=4, options=options, seed="open")
    table.play_until()
    deal, gift, *rest = frames = frames_of(table, 2)
    assert types(deal["events"]) == ["dealt", "tribute_paid", "vices_exchanged"]
    assert (types(gift["events"]), [frame for frame in rest if frame["secrets"]]) == (["gave", "exchanged"], [])
    record = ok(table.get("/record"))["rounds"][1]
    tribute, given = (each["cards"] for each in record["exchanges"][:2])
    assert (gift["events"][0]["cards"], gift["events"][1]["exchange"]) == (given, {"gave": given, "received": tribute})
    assert [told["event"]["cards"] for told in deal["secrets"][:4]] == record["hands"]
    assert (len(deal["secrets"]), len(gift["secrets"]), deal["events"][0]["cards"]) == (8, 4, [])
    logs = [table.events(seat) for seat in range(4)]
    for told in deal["secrets"] + gift["secrets"]:
        assert told["event"].items() <= logs[told["seat"]][told["event"]["id"] - 1].items()
    assert all(frames_of(table, 2, who=who) == frames for who in (0, "host"))


def test_with_a_language_the_events_have_a_spectators_narration(api):
    table = api.create(options={"rounds": 2, "duels": False})
    table.play_until(lambda view: view["round"] == 2)
    ok(table.patch("/seats/1", {"name": "Benno"}, 1))
    table.play_until()
    reply, log = table.get("/record/2/frames?lang=de", 0), ok(table.get("/events?lang=de&limit=1000"))["events"]
    frames = reply.json()["frames"]
    events = [event for frame in frames for event in frame["events"]]
    assert [event["narration"] for event in events] == [log[event["id"] - 1]["narration"] for event in events]
    assert [frame["names"][1] for frame in frames[:2]] == ["Ben", "Benno"]
    assert (reply.headers["Content-Language"], reply.headers["Content-Encoding"]) == ("de", "gzip")
    assert "narration" not in table.get("/record/2/frames").text


def test_only_a_round_that_was_played_to_its_end_has_frames(api):
    assert refused(api.create(seats=[{"name": "Ada"}, {}, {}]).get("/record/1/frames")) == NO_ROUND
    table = api.create(KARNOEFFEL)
    assert refused(table.get("/record/1/frames", 0)) == NO_ROUND
    table.play_until(lambda view: view["round"] == 2)
    for _ in ("live", "cut short"):
        for round in (0, 2, 3, 10**30):
            assert refused(table.get(f"/record/{round}/frames", "host")) == NO_ROUND
        assert len(frames_of(table, 1)) == 21
        table.post("/end", who="host")
    for round in ("-1", "1.0", "one"):
        assert refused(table.get(f"/record/{round}/frames")) == (404, "not_found")
    assert refused(api.get(f"{table.path}/record/1/frames", token="wrong")) == (401, "bad_token")


@pytest.mark.parametrize("ruleset", [KING_AND_PEASANT, KARNOEFFEL])
def test_a_rounds_frames_are_the_same_whatever_follows_it(api, ruleset):
    """The second table has other cards in all but the first round, and the third plays no more."""
    first = api.create(ruleset, seed="first")
    hands = [first.view(seat)["hand"] for seat in first.tokens if isinstance(seat, int)]
    tables, found = [api.create(ruleset, seed=seed, deals=[hands]) for seed in "abc"], []
    ok(tables[2].post("/end", {"after_round": True}, "host"))
    ok(tables[0].post("/messages", {"text": "So that the ids agree."}, 0), 201)
    ok(tables[1].post("/messages", {"text": "So that the ids agree."}, 0), 201)
    for table in tables:
        table.play_until(lambda view: view["last_round"] and view["phase"] in ("play", "duel"))
        frames = frames_of(table, 1)
        del frames[1]["events"][0]
        found.append(frames)
    assert found[0] == found[1] == found[2]


def test_a_ruleset_that_deals_on_after_the_last_call_shows_no_card_of_that_deal(api, monkeypatch):
    table, rules = api.create(KARNOEFFEL), RULESETS[KARNOEFFEL]
    table.play_until(lambda view: view["round"] == 2)
    apply = rules.apply
    monkeypatch.setattr(type(rules), "apply", lambda _, *args: apply(*args[:-1], False))
    last = frames_of(table, 1)[-1]
    assert (last["hands"], last["turn"]) == ([[]] * 4, None)


@pytest.mark.parametrize("name", STORED)
def test_a_stored_game_has_frames_for_its_old_rounds_and_its_new(api, redis, clock, name):
    table = load(name, api, redis, clock)
    before, seen, play_until, watched = all_frames(table), {}, table.play_until, iter(range(6))

    def watch_some_moves_and_finish_a_round_or_two():
        seen.update(played_at_random(table, Random(0), lambda _: next(watched) == 5))
        enough = len(before) + (2 if KARNOEFFEL in name else 1)
        play_until(lambda view: view["last_round"] and view["last_round"]["round"] >= enough)

    table.play_until = watch_some_moves_and_finish_a_round_or_two
    play_to_the_end(table)
    found, events = all_frames(table), table.events()
    record = ok(table.get("/record?limit=50"))["rounds"]
    assert found[: len(before)] == before and len(found) == len(record) > 0
    for frames, round in zip(found, record, strict=True):
        check_frames(frames, round["round"], seen, events, all_were_seen=False)
        assert len(frames) == 1 + len(round["moves"])
        assert sorted(chain(*frames[0]["hands"])) == sorted(chain(*round["hands"]))


def restore(redis, backup=None):
    backup = backup or exported(redis.url)
    redis.client.flushall()
    assert imported(backup, redis.url) == {"SOUND": 1}


def test_a_game_that_was_restored_twice_has_all_its_frames(api, redis):
    table, seen, dice = api.create(options={"rounds": 2}, seed="restored"), {}, Random(0)
    for reached in (in_phase("duel_offer"), lambda view: view["round"] == 2 and view["table"]):
        seen |= played_at_random(table, dice, reached)
        restore(redis)
    seen |= played_at_random(table, dice)
    found = all_frames(table)
    for round in (1, 2):
        check_frames(found[round - 1], round, seen, table.events())
    forget_the_starts(redis, table)
    with editing(redis, table) as game:
        del game["former_secrets"]
    assert all_frames(table) == found


def test_cards_that_are_drawn_in_mid_round_come_from_the_secret_of_their_time(api, redis, monkeypatch):
    rules = RULESETS[KARNOEFFEL]
    apply = rules.apply

    def shuffles_the_hands(_, state, seat, move, shuffle, last_call):
        hands = tuple(shuffle(f"hand/{state.round}", hand) for hand in state.hands)
        return apply(msgspec.structs.replace(state, hands=hands), seat, move, shuffle, last_call)

    monkeypatch.setattr(type(rules), "apply", shuffles_the_hands)
    table, seen, dice = api.create(KARNOEFFEL), {}, Random(0)
    for tricks in (1, 3):
        seen |= played_at_random(table, dice, lambda view, n=tricks: sum(view[KARNOEFFEL]["tricks"]) == n)
        restore(redis)
    seen |= played_at_random(table, dice, lambda view: view["round"] == 2)
    check_frames(frames_of(table, 1), 1, seen, table.events())
    game, text = stored_game(redis, table), table.get("/record/1/frames").text
    assert len(game["former_secrets"]) == 2 and not any(secret in text for _, secret in game["former_secrets"])


@pytest.fixture
def traffic(monkeypatch):
    """Of each call to Redis, the bytes that were sent and those that came back."""
    calls, run = [], RetryingClient.run

    def counted(self, shard, script, names, args, **more):
        reply = run(self, shard, script, names, args, **more)
        calls.append((len(repr(args)), len(repr(reply))))
        return reply

    monkeypatch.setattr(RetryingClient, "run", counted)
    return calls


def test_a_late_round_costs_what_an_early_one_does_and_an_old_one_is_read_in_stretches(
    make_service, redis, traffic, monkeypatch
):
    service = make_service(rate_limits=False)
    table = Api.of_app(create_app(service)).create(KARNOEFFEL, options={"rounds_to_win": 0})
    callers, steps, moves = [Caller.of(table.tokens[seat], "") for seat in range(4)], [], defaultdict(Counter)
    while (game := service.repository.open(table.id, None).game).state.round <= 60:
        seat = game.state.turn
        traffic.clear()
        service.referee.move(table.id, callers[seat], game.rules.legal_moves(game.state, seat)[0])
        moves[game.state.round].update(calls=len(traffic), size=sum(map(sum, traffic)))
    after = replaying.after
    monkeypatch.setattr(replaying, "after", lambda *args, **more: steps.append(1) or after(*args, **more))

    def cost(round):
        traffic.clear(), steps.clear()
        frames_of(table, round)
        return len(traffic), len(steps), sum(read for _, read in traffic)

    early, late = cost(3), cost(50)
    assert early[:2] == late[:2] == (4, 20) and late[2] < 1.1 * early[2]
    assert moves[50]["calls"] == moves[3]["calls"] and moves[50]["size"] < 1.05 * moves[3]["size"]
    forget_the_starts(redis, table)
    monkeypatch.setattr(old_rounds, "STRETCH", round_frames.STRETCH)
    assert cost(50)[1] > 50 * 20 and max(read for _, read in traffic) < early[2]
    assert (cost(50)[1], cost(3)[1], cost(52)[1]) == (20, 20, 3 * 20)


def test_what_was_worked_out_of_an_old_game_is_dropped_when_its_log_goes_back(api, redis):
    table, found = api.create(KARNOEFFEL), []
    backup = exported(redis.url)
    for _ in range(2):
        restore(redis, backup)
        table.play_until(lambda view: view["round"] == 3)
        found.append(all_frames(table))
        forget_the_starts(redis, table)
        assert all_frames(table) == found[-1]
    assert found[0][1][0]["hands"] != found[1][1][0]["hands"]


DAMAGE = {
    "no base64": lambda own, live: "[a",
    "a changed letter": lambda own, live: (text := encode(own))[:-9] + bytes([text[-9] ^ 1]) + text[-8:],
    "no state": lambda own, live: encode(Start(own.event_id, {"hands": 3})),
    "no deal": lambda own, live: encode(Start(own.event_id + 1, own.state)),
    "beyond the log": lambda own, live: encode(Start(10**6, own.state)),
    "before the log": lambda own, live: encode(Start(-3, own.state)),
    "the live round": lambda own, live: encode(live),
    "the live round's state": lambda own, live: encode(Start(own.event_id, live.state)),
}


@pytest.mark.parametrize("kind", [*DAMAGE, "an event"])
def test_damage_is_named_for_its_round_and_play_goes_on(api, service, redis, kind):
    table = api.create(KARNOEFFEL, seed="damage", options={"rounds_to_win": 4})
    table.play_until(lambda view: view["round"] == 4)
    game = service.repository.open(table.id, None).game
    own, live = (round_starts.read(service.repository.store, game, round) for round in (1, 4))
    if kind in DAMAGE:
        redis.client.hset(keys_of(table)[0], "round:1", DAMAGE[kind](own, live))
    else:
        redis.client.lset(keys_of(table)[1], own.event_id + 1, "[")
    assert refused(table.get("/record/1/frames")) == (409, "game_damaged")
    assert len(frames_of(table, 3)) == 21 and table.step()["round"] == 4
