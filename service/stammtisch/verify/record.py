"""Holds one round of the record to the replay of it, part by part as the replay gets there."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from msgspec import ValidationError, convert

from stammtisch.rules.events import Dealt, Event
from stammtisch.rules.moves import Move
from stammtisch.rules.record import RecordedMove
from stammtisch.rules.ruleset import Ruleset
from stammtisch.table.replies.declared import record_facts, whole_result
from stammtisch.verify.faults import Difference, plain, require_same, shown
from stammtisch.verify.replies import Json, is_blank

RECORD = "the record"


def check_deal(deal: Event, recorded: Json) -> None:
    dealt = Dealt.read(deal)
    what = f"Round {dealt.round}: the deal"
    require_same(what, {"round": dealt.round, "dealer": dealt.dealer}, recorded, RECORD)
    hands = [list(hand) for _, hand in sorted(dealt.cards.by_seat.items())]
    for seat, (hand, told) in enumerate(zip_longest(hands, listed(recorded, "hands"))):
        require_same(f"{what} to seat {seat}", hand, told, RECORD)


def check_moves(what: str, moves: Sequence[RecordedMove], recorded: Sequence[object]) -> None:
    for number, (move, told) in enumerate(zip_longest(moves, recorded), 1):
        if move is None:
            raise Difference(f"{what} {number} differs: it was never made, but is {shown(told)} in the record.")
        require_same(f"{what} {number} (event {move.event_id})", plain(move), told, RECORD)


def check_end(rules: Ruleset[Any, Any], round: int, events: Sequence[Event], recorded: Json) -> None:
    """The last of the events is the round's end."""
    check_moves(f"Round {round}: move", rules.moves_among(events), listed(recorded, "moves"))
    result = plain(events[-1].facts["result"])
    result = result if rules.is_built_in else plain(whole_result(rules.id, result))
    require_same(f"Round {round}: the score", {"result": result}, recorded, RECORD)


def check_sequel(rules: Ruleset[Any, Any], round: int, extras: object, recorded: Json) -> None:
    """All that the game adds to a round, once nothing more can follow it. Other games' fields must be blank."""
    own = plain(extras) if rules.is_built_in else {"data": plain(extras)}
    for name in record_facts(rules.id, {}):
        if name in own or not is_blank(recorded.get(name)):
            require_same(f"Round {round}: the {name}", {name: own.get(name)}, recorded, RECORD)


def move_of(round: int, event_id: int, recorded: Json) -> Move:
    """For a move whose event does not show all of it."""
    for told in listed(recorded, "moves"):
        with suppress(ValidationError):
            if (move := convert(told, RecordedMove)).event_id == event_id:
                return move.move
    raise Difference(f"Round {round}: the move of event {event_id} differs: it is not in the record.")


def listed(recorded: Json, name: str) -> list[object]:
    return items if isinstance(items := recorded.get(name), list) else []
