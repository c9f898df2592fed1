"""Gives old games and events what has been added since, as they are read. A field with a default needs nothing."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from stammtisch.games.migrations.old_players import sitting_at
from stammtisch.rules.events import Dealt, Event
from stammtisch.store.games import Stored
from stammtisch.table import events
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.player import Past

_ADDED_TO_SEAT: dict[str, Any] = {"away": False, "sitting_out": False, "leaving": False, "ref": None}  # in format 2
_ADDED_TO_SEAT |= {"handed_over": False}  # in format 4


def fill_in(game: Game, stored: Stored) -> None:
    """Its next commit stores the result."""
    game.state = game.rules.filled_in(game.state, game.shuffle)
    if game.format < 3:
        game.webhook = bool(stored.had_webhook)


def fill_in_events(
    game: Game, after_id: int, entries: list[Entry], earlier: Iterable[Entry], past: Callable[[], Past]
) -> None:
    """A log is never rewritten, so any game can have old events. `earlier` goes back from these, if it is needed."""
    if after_id < game.old_events:
        past = cache(past)
        for event_id, entry in enumerate(entries[: game.old_events - after_id], after_id + 1):
            entry.facts = entry.facts | _added_to(game, event_id, entry, past)
    _fill_in_rules_events(game, entries, earlier)


def _added_to(game: Game, event_id: int, entry: Entry, past: Callable[[], Past]) -> dict[str, Any]:
    def player(seat: int | None, after: int = event_id) -> int | None:
        return sitting_at(past(), after).players[seat or 0]

    match entry.type:
        case events.GameCreated.type | events.GameStarted.type:
            seats = [_ADDED_TO_SEAT | seat | {"player": player(seat["seat"])} for seat in entry.facts["seats"]]
            # An option that the event lacks was added later, and so was at its default.
            options = game.rules.options_in_force(game.rules.set_up(len(seats), {})) | entry.facts["options"]
            # No other table could open with people away, and format 2 did not always name the dealer.
            asked = entry.facts.get("dealer") is not None or any(seat["away"] for seat in seats)
            data = {"asked": asked, "shuffle_seats": False} if entry.type == events.GameCreated.type else {}
            return {"seats": seats, "options": options, "data": data}
        case events.SeatTaken.type:
            return {"data": {"player": player(entry.seat), "returning": False}}
        case events.TokenReplaced.type:
            returning = player(entry.seat) != player(entry.seat, event_id - 1)
            who = {"by": None, "player": player(entry.seat), "returning": returning}
            return {"data": who | {"handed_over": False, "substitute": None}}
        case events.SeatChanged.type:
            return {"data": {"substitute": None}}
        case events.TableChanged.type:
            return {"data": {"changed": [], **past().settings}}
        case events.GameEnded.type:
            return {"data": {"players": []}}
    return {}


def _fill_in_rules_events(game: Game, entries: list[Entry], earlier: Iterable[Entry]) -> None:
    rules = game.rules
    if not any(rules.lacks_facts(entry.type, entry.facts) for entry in entries):
        return
    round: list[Event] = []
    for entry in earlier if entries[0].type != Dealt.type else ():
        round.insert(0, entry.event)
        if entry.type == Dealt.type:
            break
    for entry in entries:
        if entry.type == Dealt.type:
            round = []
        round.append(entry.event)
        if rules.lacks_facts(entry.type, entry.facts):
            entry.facts = entry.facts | rules.missing_facts(round)
