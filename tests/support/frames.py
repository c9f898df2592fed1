"""Holds a round's frames to what was served while it was played."""

from tests.support.client import of_seats, ok
from tests.support.stored import keys_of


def frames_of(table, round, who=None):
    return ok(table.get(f"/record/{round}/frames", who))["frames"]


def forget_the_starts(redis, table):
    """Leaves the game as an earlier release would."""
    game = keys_of(table)[0]
    for field in redis.client.hkeys(game):
        if field.startswith(b"round:"):
            redis.client.hdel(game, field)


def all_frames(table):
    last = table.view()["last_round"]
    return [frames_of(table, round) for round in range(1, last["round"] + 1 if last else 0)]


def played_at_random(table, dice, reached=lambda view: False):
    """By event id, a spectator's view after each move, with every seat's own view of its hand in `hands`."""
    seen = {}
    while True:
        view = table.view()
        own = [table.view(seat["seat"]) if seat["name"] else {"hand": []} for seat in view["seats"]]
        seen[view["last_event_id"]] = view | {"hands": [each["hand"] for each in own]}
        if view["status"] != "playing" or reached(view):
            return seen
        ok(table.move(view["turn"], dice.choice(own[view["turn"]]["legal_moves"])))


def check_frames(frames, round, seen, log, all_were_seen=True):
    """`log` is a spectator's events. No view is served between a round's end and what its last move also brings."""
    events = [event for frame in frames for event in frame["events"]]
    first, last = events[0], events[-1]
    assert (first["type"], first["round"], last["type"], last["round"]) == ("dealt", round, "round_ended", round)
    assert [event["id"] for event in events] == list(range(first["id"], last["id"] + 1))
    told = {each["event"]["id"] for frame in frames for each in frame["secrets"]}
    assert first["id"] in told and told <= {event["id"] for event in events}
    assert all(event.items() <= log[event["id"] - 1].items() for event in events if event["id"] not in told)
    assert [sum("timed_out" in event for event in frame["events"]) for frame in frames] == [0] + [1] * len(frames[1:])
    for frame in frames[:-1]:
        if all_were_seen or frame["events"][-1]["id"] in seen:
            view = seen[frame["events"][-1]["id"]]
            for name in ("hands", "table", "turn", view["ruleset"]):
                assert frame[name] == view[name], name
            assert (frame["scores"], frame["names"]) == (of_seats(view, "score"), of_seats(view, "name"))
    end = frames[-1]
    assert (any(end["hands"]), end["table"], end["turn"], end["scores"]) == (False, [], None, last["scores"])
    if section := end["king_and_peasant"]:
        assert (section["king"], section["peasant"]) == (last["result"]["king"], last["result"]["peasant"])
        assert section["duel"] == frames[0]["king_and_peasant"]["duel"]
    if section := end["karnoeffel"]:
        assert (section["tricks"], section["face_up"]) == (last["result"]["tricks"], first["face_up"])
