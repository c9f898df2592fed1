"""Checks King and Peasant's exchanges and duels, and finds the King's gift, whose cards no public event has."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, zip_longest
from typing import Any, ClassVar

from stammtisch.rules.cards import RANK, Cards
from stammtisch.rules.events import Event, Played
from stammtisch.rules.moves import Move
from stammtisch.rules.ruleset import Ruleset
from stammtisch.verify import replies
from stammtisch.verify.faults import Difference, plain, require_same
from stammtisch.verify.own_checks import OwnChecks
from stammtisch.verify.record import RECORD, check_moves, listed

from .rules.state import KingAndPeasantState


class KingAndPeasantChecks(OwnChecks):
    topics: ClassVar[Mapping[str, str]] = {
        "exchanged": "the exchange",
        "tribute_paid": "the exchange",
        "vices_exchanged": "the exchange",
        "duel_hand_ended": "a duel card or its result",
        "duel_ended": "the duel",
    }
    counted: ClassVar[Mapping[str, str]] = {
        "exchanged": "exchange",
        "vices_exchanged": "exchange",
        "duel_hand_ended": "duel hand",
    }
    hidden_cards = "the King's gift"

    def hides_cards(self, state: KingAndPeasantState, move: Move) -> bool:
        return move.type == "give" and state.phase == "exchange" and not move.cards

    def recorded_cards(self, round: int, recorded: replies.Json) -> Cards:
        match listed(recorded, "moves"):
            case [{"type": "give", "cards": [*cards]}, *_] if all(isinstance(card, str) for card in cards):
                return tuple(cards)
        raise Difference(f"Round {round}: move 1 differs: it should be the King's `give`, but is not in the record.")

    def possible_cards(self, state: KingAndPeasantState, later: Sequence[replies.ToldEvent]) -> Iterator[Cards]:
        assert state.king is not None and state.peasant is not None

        def played(seat: int) -> Counter[str]:
            return Counter(
                card for event in later if (event.type, event.seat) == (Played.type, seat) for card in event.cards
            )

        count, held = state.options.exchange, Counter(state.hands[state.king])
        shown = [*((played(state.peasant) - Counter(state.hands[state.peasant])) & held).elements()][:count]
        unseen = [*(held - played(state.king) - Counter(shown)).elements()]
        # Of the cards that were never played, only those of the opening's rank can have made a difference.
        opens = [card for card in unseen if RANK[card] == RANK[state.ranking.lowest_club]]
        others = [card for card in unseen if card not in opens][:count]
        for rest in dict.fromkeys(combinations(others + opens, count - len(shown))):
            yield (*shown, *rest)
        yield state.hands[state.king][:count]

    def before_move(
        self, rules: Ruleset[Any, Any], state: KingAndPeasantState, events: Sequence[Event], recorded: replies.Json
    ) -> None:
        if any(state.played) or state.between_rounds:
            return
        exchanges = plain(rules.record_extras(events))["exchanges"]
        for right, told in zip_longest(exchanges, listed(recorded, "exchanges")):
            between = f" from seat {right['from']} to seat {right['to']}" if right else ""
            require_same(f"Round {state.round}: the exchange{between}", right, told, RECORD)

    def after_round(self, round: int, extras: Any, recorded: replies.Json) -> None:
        if extras.duel and isinstance(told := recorded.get("duel"), dict):
            check_moves(f"Round {round}: duel move", extras.duel.moves, listed(told, "moves"))
            for number, (hand, other) in enumerate(zip_longest(extras.duel.hands, listed(told, "hands")), 1):
                cards = hand and {"king_card": hand.king_card, "peasant_card": hand.peasant_card}
                require_same(f"Round {round}: a duel card of hand {number}", cards, other, RECORD)


CHECKS = KingAndPeasantChecks()
