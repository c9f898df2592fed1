"""Holds one round of the record to the replay of it, part by part as the replay gets there."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from stammtisch.rules.events import Dealt, Event
from stammtisch.rules.record import RecordedMove
from stammtisch.rules.ruleset import Ruleset
from stammtisch.verify.faults import Difference, plain, require_same, shown
from stammtisch.verify.replies import Json

RECORD = "the record"


def check_deal(deal: Event, recorded: Json) -> None:
    dealt = Dealt.read(deal)
    what = f"Round {dealt.round}: the deal"
    require_same(what, {"round": dealt.round, "dealer": dealt.dealer}, recorded, RECORD)
    hands = [list(hand) for _, hand in sorted(dealt.cards.by_seat.items())]
    for seat, (hand, told) in enumerate(zip_longest(hands, _listed(recorded, "hands"))):
        require_same(f"{what} to seat {seat}", hand, told, RECORD)


def gift_in(round: int, recorded: Json) -> tuple[str, ...]:
    """No public event has these cards."""
    match _listed(recorded, "moves"):
        case [{"type": "give", "cards": [*cards]}, *_] if all(isinstance(card, str) for card in cards):
            return tuple(cards)
    raise Difference(f"Round {round}: move 1 differs: it should be the King's `give`, but is not in the record.")


def check_exchanges(rules: Ruleset[Any, Any], round: int, events: Sequence[Event], recorded: Json) -> None:
    exchanges = plain(rules.record_extras(events)).get("exchanges", [])
    for right, told in zip_longest(exchanges, _listed(recorded, "exchanges")):
        between = f" from seat {right['from']} to seat {right['to']}" if right else ""
        require_same(f"Round {round}: the exchange{between}", right, told, RECORD)


def check_moves(what: str, moves: Sequence[RecordedMove], recorded: Sequence[object]) -> None:
    for number, (move, told) in enumerate(zip_longest(moves, recorded), 1):
        if move is None:
            raise Difference(f"{what} {number} differs: it was never made, but is {shown(told)} in the record.")
        require_same(f"{what} {number} (event {move.event_id})", plain(move), told, RECORD)


def check_end(rules: Ruleset[Any, Any], round: int, events: Sequence[Event], recorded: Json) -> None:
    """The last of the events is the round's end."""
    check_moves(f"Round {round}: move", rules.moves_among(events), _listed(recorded, "moves"))
    require_same(f"Round {round}: the score", {"result": plain(events[-1].facts["result"])}, recorded, RECORD)


def check_sequel(rules: Ruleset[Any, Any], round: int, events: Sequence[Event], recorded: Json) -> None:
    """All that the game adds to a round, once nothing more can follow it."""
    extras = rules.record_extras(events)
    if (duel := getattr(extras, "duel", None)) and isinstance(told := recorded.get("duel"), dict):
        check_moves(f"Round {round}: duel move", duel.moves, _listed(told, "moves"))
        for number, (hand, other) in enumerate(zip_longest(duel.hands, _listed(told, "hands")), 1):
            cards = hand and {"king_card": hand.king_card, "peasant_card": hand.peasant_card}
            require_same(f"Round {round}: a duel card of hand {number}", cards, other, RECORD)
    for name, right in ({"duel": None} | plain(extras)).items():
        require_same(f"Round {round}: the {name}", {name: right}, recorded, RECORD)


def _listed(recorded: Json, name: str) -> list[object]:
    return items if isinstance(items := recorded.get(name), list) else []
