"""Decodes a stretch of a game's log, and gives older events the facts that have been added to their types since."""

from collections.abc import Iterator

from stammtisch.games.storage import event_log
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.rules.events import Dealt, Event
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.games import GameStore
from stammtisch.table.events import GameCreated, GameStarted
from stammtisch.table.game import Game
from stammtisch.table.log import Entry

LOOK_BACK = 100
_ADDED_TO_SEAT = {"away": False, "sitting_out": False, "leaving": False, "ref": None}  # since release 1.0


def read(store: GameStore, game: Game, after_id: int, stored: list[bytes]) -> list[Entry]:
    entries, rules = event_log.read(game.id, stored), game.rules
    try:
        for entry in entries:
            if entry.type in (GameCreated.type, GameStarted.type):
                # An option that the event lacks was added later, and is as the game now has it: at its default.
                entry.facts["options"] = rules.options_in_force(game.state) | entry.facts["options"]
                entry.facts["seats"] = [_ADDED_TO_SEAT | seat for seat in entry.facts["seats"]]
        if any(rules.lacks_facts(entry.type, entry.facts) for entry in entries):
            before = [] if entries[0].type == Dealt.type else _back_to_deal(store, game, after_id)
            _add_missing_facts(game, before + entries, first=len(before))
    except UNREADABLE:
        raise unreadable_event(game.id) from None
    return entries


def _add_missing_facts(game: Game, entries: list[Entry], first: int) -> None:
    round: list[Event] = []
    for place, entry in enumerate(entries):
        if entry.type == Dealt.type:
            round = []
        round.append(entry.event)
        if place >= first and game.rules.lacks_facts(entry.type, entry.facts):
            entry.facts = entry.facts | game.rules.missing_facts(round)


def _back_to_deal(store: GameStore, game: Game, last_id: int) -> list[Entry]:
    """The events up to this one, from the last deal before it."""
    found: list[Entry] = []
    for stored in backwards(store, game, last_id, LOOK_BACK):
        found[:0] = event_log.read(game.id, stored)
        if deals := [place for place, entry in enumerate(found[: len(stored)]) if entry.type == Dealt.type]:
            return found[deals[-1] :]
    return found


def backwards(store: GameStore, game: Game, last_id: int, most: int) -> Iterator[list[bytes]]:
    """The log up to this event in stretches of `most`, the newest stretch first."""
    for end in range(last_id, 0, -most):
        yield stretch(store, game, max(end - most, 0), min(end, most))


def stretch(store: GameStore, game: Game, after_id: int, count: int) -> list[bytes]:
    """Events that the game has had."""
    stored = store.read(game.id, after_id=after_id, entries=count)
    if stored is None or len(stored.entries) < count:
        raise StoreUnavailable("the game went, or lost events, while it was being read")
    return stored.entries
