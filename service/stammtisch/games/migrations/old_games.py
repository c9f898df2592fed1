"""Gives old games and events what has been added since, as they are read. A field with a default needs nothing."""

from collections.abc import Iterable

from stammtisch.rules.events import Dealt, Event
from stammtisch.store.games import Stored
from stammtisch.table.events import GameCreated, GameStarted
from stammtisch.table.game import Game
from stammtisch.table.log import Entry

_ADDED_TO_SEAT = {"away": False, "sitting_out": False, "leaving": False, "ref": None}  # in format 2


def fill_in(game: Game, stored: Stored) -> None:
    """Its next commit stores the result."""
    game.state = game.rules.filled_in(game.state, game.shuffle)
    if game.format < 3:
        game.webhook = bool(stored.had_webhook)


def fill_in_events(game: Game, entries: list[Entry], earlier: Iterable[Entry]) -> None:
    """A log is never rewritten, so any game can have old events. `earlier` goes back from these, if it is needed."""
    rules = game.rules
    for entry in entries:
        if entry.type in (GameCreated.type, GameStarted.type):
            # An option that the event lacks was added later, and is as the game now has it: at its default.
            entry.facts["options"] = rules.options_in_force(game.state) | entry.facts["options"]
            entry.facts["seats"] = [_ADDED_TO_SEAT | seat for seat in entry.facts["seats"]]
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
