"""The duel, played close to its equilibrium.

A hand is shown only if both call, so a caller meets just those cards that the other was glad to play against.
Between perfect players that unravels until each calls only on seeing a 2, which cannot lose, and the fold limit
settles the duel at even chances. Calling on a 3 as well wins far more from people, and gives a perfect opponent
0.3% for each hand in which it is done. So it is done only in the last few hands before the limit.
"""

from stammtisch.rules.cards import RANK
from stammtisch.rules.moves import Move
from stammtisch.rules.state import View

from ..rules import KingAndPeasantSection

# Shared among the wins needed, this keeps the best reply under 52% whatever the options.
BOLD_HANDS = 5


def duel_move(view: View[KingAndPeasantSection]) -> Move:
    # The Peasant has nothing to lose. The King has about even chances at worst, and better against most players.
    if view.phase != "duel":
        return Move("challenge" if view.phase == "duel_offer" else "accept")
    duel = view.section.duel
    assert duel is not None and duel.opponent_card is not None
    highest_called = 3 if duel.folds_left <= BOLD_HANDS // duel.wins_needed else 2
    return Move("fold" if duel.folds_left and RANK[duel.opponent_card] > highest_called else "call")
