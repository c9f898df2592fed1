"""Holds what a game's clients were told against its log."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from tests.chaos import view_checks, write_checks

MOVE_EVENTS = {
    "played": "play",
    "passed": "pass",
    "challenged": "challenge",
    "waived": "waive",
    "accepted": "accept",
    "declined": "decline",
    "called": "call",
    "folded": "fold",
}


class Violation(NamedTuple):
    kind: str
    game: str
    detail: str


def violations(records, stored=None):
    """`stored` has the ids of which Redis holds anything, if it could be asked."""
    found = [Violation(kind, record.id, detail) for record in records for kind, detail in _check(record)]
    return found if stored is None else found + [Violation(*each) for each in write_checks.in_store(records, stored)]


def move_events(record):
    return [event for event in record.logs.get(None, []) if event["type"] in MOVE_EVENTS]


def moves_by_people(record):
    """A seat can go to a bot and come back, so the log says who had it at the time."""
    people = set()
    for event in record.logs.get(None, []):
        if event["type"] == "game_started":
            people = {seat["seat"] for seat in event["seats"] if not seat["bot"]}
        elif event["type"] in ("player_left", "player_removed"):
            people.discard(event["seat"])
        elif event["type"] == "token_replaced" or (event["type"] == "seat_taken" and not event.get("bot")):
            people.add(event["seat"])
        elif (
            event["type"] in MOVE_EVENTS
            and event["seat"] in people
            and not (event["timed_out"] or event.get("stand_in"))
        ):
            yield event


def _check(record):
    for surprise in record.surprises:
        yield "error", surprise
    if record.final_view is None or not record.logs.get(None):
        yield "stuck", "the game could not be read back"
        return
    if record.final_view["status"] != "finished" and not (record.quick and record.deleted):
        yield "stuck", f"still {record.final_view['status']} at version {record.final_view['version']}"
    for part in (_log, _moves, write_checks.in_game, _streams, view_checks.in_game):
        yield from part(record)


def _log(record):
    log, view = record.logs[None], record.final_view
    if (len(log), log[-1]["version"]) != (view["last_event_id"], view["version"]):
        yield "broken log", f"it has {len(log)} events and ends at version {log[-1]['version']}, unlike the state"
    for before, event in pairwise(log):
        if event["version"] - before["version"] not in (0, 1):
            yield "broken log", f"version {event['version']} follows {before['version']}"
        elif event["type"] in MOVE_EVENTS and event["seat"] != before["turn"]:
            yield "broken log", f"event {event['id']} is a move out of turn"


def _moves(record):
    made = defaultdict(list)
    for event in move_events(record):
        made[event["version"]].append(event)
    for version, events in made.items():
        if len(events) > 1:
            yield "doubled", f"{len(events)} moves made version {version}"

    answered_for = set()
    for move in record.moves:
        # It was the mover's turn, so nobody but the clock could make the next version.
        version = move.version + 1
        name, events = f"seat {move.seat}'s {move.type} for version {version}", made.get(version, [])
        if move.acknowledged or not move.answers:
            answered_for.add(version)
        if not move.answers:
            yield "stuck", f"{name} was never answered"
        if move.acknowledged and not any(_is(move, event) for event in events):
            yield "lost", f"{name} was acknowledged and is not in the log"
        firsts = [answer.version for answer in move.answers if answer.status == 200 and not answer.replayed]
        if firsts not in ([], [version]):
            yield "doubled", f"{name} was applied as versions {firsts}"
        beaten_by_clock = any(event["timed_out"] for event in events)
        for answer in move.answers:
            if answer.status != 200 and not (answer.code == "stale_version" and beaten_by_clock):
                yield "wrongly refused", f"{name} was answered {answer.code}"

    for event in moves_by_people(record):
        if event["version"] not in answered_for:
            yield "doubled", f"event {event['id']} is a person's move that nobody was told of"


def _is(move, event):
    made = (event["seat"], MOVE_EVENTS[event["type"]], sorted(event["cards"]), event["timed_out"])
    return made == (move.seat, move.type, sorted(move.cards), False)


def _streams(record):
    if record.cursors_ahead:
        yield "wrong stream", "a stream brought events that the store then lost"
    for viewer, events in record.streams.items():
        name, log = (
            f"the stream of {'a spectator' if viewer is None else f'seat {viewer}'}",
            record.logs.get(viewer, []),
        )
        # Talk may go on after the result, with which a stream closes.
        end = next((event["id"] for event in log if event["type"] == "game_ended"), len(log))
        if [event["id"] for event in events] != list(range(1, max(end, len(events)) + 1)):
            yield "incomplete stream", f"{name} did not bring events 1 to {end} once each, in order"
        elif events != log[: len(events)]:
            yield "wrong stream", f"{name} differs from the log"
