"""The record of finished rounds, read from the event log."""

from collections.abc import Iterable, Iterator
from typing import cast

from msgspec import to_builtins

from stammtisch.rules.events import Dealt, Event, LoggedEvent, RoundEnded
from stammtisch.table import standings
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.replies.declared import record_facts, whole_result
from stammtisch.table.replies.types import RecordedRound


def finished_rounds(game: Game, entries: Iterable[tuple[int, Entry]]) -> Iterator[tuple[int, RecordedRound]]:
    """Each finished round, with the id of the event before its deal."""
    rules, players_of = game.rules, standings.players_by_round(game)
    for cursor, events in _by_deal(entries):
        # Only the last round read can be live, or cut short by the host.
        end = next((place for place, event in enumerate(events) if event.type == RoundEnded.type), None)
        if end is None:
            return
        dealt = Dealt.read(events[0])
        round: RecordedRound = {
            "round": dealt.round,
            "dealer": dealt.dealer,
            "hands": [hand for _, hand in sorted(dealt.cards.by_seat.items())],
            "moves": rules.moves_among(events[:end]),
            "result": whole_result(game.ruleset, events[end].facts["result"]),
            "players": players_of(dealt.round),
        }
        extras = to_builtins(rules.record_extras(events))
        yield cursor, cast(RecordedRound, to_builtins(round) | record_facts(game.ruleset, extras))


def _by_deal(entries: Iterable[tuple[int, Entry]]) -> Iterator[tuple[int, list[Event]]]:
    cursor, events = 0, list[Event]()
    for event_id, entry in entries:
        event = LoggedEvent(entry.type, entry.seat, entry.cards, entry.facts, entry.secrets, event_id)
        if entry.type == Dealt.type:
            if events:
                yield cursor, events
            cursor, events = event_id - 1, [event]
        elif events:
            events.append(event)
    if events:
        yield cursor, events
