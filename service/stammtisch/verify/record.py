"""Holds one round of the record to the replay of it, part by part as the replay gets there."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from stammtisch.rules import RULESETS
from stammtisch.rules.events import Dealt, Event
from stammtisch.rules.record import RecordedMove
from stammtisch.rules.ruleset import Ruleset
from stammtisch.verify.faults import Difference, plain, require_same, shown
from stammtisch.verify.replies import Json, is_blank

RECORD = "the record"
_EXTRAS = [name for rules in RULESETS.values() for name in rules.record_type.__struct_fields__]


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
    require_same(f"Round {round}: the score", {"result": plain(events[-1].facts["result"])}, recorded, RECORD)


def check_sequel(round: int, extras: object, recorded: Json) -> None:
    """All that the game adds to a round, once nothing more can follow it. Other games' fields must be blank."""
    own = plain(extras)
    for name in _EXTRAS:
        if name in own or not is_blank(recorded.get(name)):
            require_same(f"Round {round}: the {name}", {name: own.get(name)}, recorded, RECORD)


def listed(recorded: Json, name: str) -> list[object]:
    return items if isinstance(items := recorded.get(name), list) else []
