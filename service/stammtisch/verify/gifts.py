"""What a King may have given in a round that was cut short. Such a round is not in the record, so nobody tells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from stammtisch.rules.cards import RANK, Cards
from stammtisch.rules.events import Played
from stammtisch.rules.king_and_peasant.state import KingAndPeasantState
from stammtisch.verify.replies import Event


def possible(state: KingAndPeasantState, later: Sequence[Event]) -> Iterator[Cards]:
    """At least one gift, and among them one that fits the later plays if any does."""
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
