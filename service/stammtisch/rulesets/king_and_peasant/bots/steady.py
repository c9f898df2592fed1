"""A club player's King and Peasant: shed low sets whole, and break up only high ones."""

from random import Random

from stammtisch.rules.cards import RANK, Cards, by_rank, without
from stammtisch.rules.moves import PASS, Move
from stammtisch.rules.state import View

from ..rules import KingAndPeasantSection
from ..rules.ranking import Ranking, ranking_in_view
from .giving import gift

MIDDLE_RANK = 8


def play_steady(view: View[KingAndPeasantSection], dice: Random) -> Move:
    return _climb(view) if view.phase == "play" else gift(view) if view.phase == "exchange" else _duel(view)


def _climb(view: View[KingAndPeasantSection]) -> Move:
    ranking, sets = ranking_in_view(view.options, view.section.rank_order), by_rank(view.hand)

    def height(move: Move) -> int:
        return ranking.height[move.cards[0]]

    plays = sorted((move for move in view.legal_moves if move.cards), key=height)
    whole = [move for move in plays if len(move.cards) == len(sets[RANK[move.cards[0]]])]
    # The top rank keeps the lead, so with one other set left it is the way out.
    if len(sets) == 2 and whole and ranking.clears(whole[-1].cards):
        return whole[-1]
    if whole and (height(whole[0]) < ranking.top - 1 or not view.table):
        return _without_harm(whole[0], plays, view.hand, ranking)
    # Each card of the top two ranks may win a lead of its own, so no more are spent than the table asks for.
    return next((move for move in plays if height(move) >= ranking.top - 1), PASS)


def _without_harm(move: Move, plays: list[Move], hand: Cards, ranking: Ranking) -> Move:
    """Keeps cards back, where it may, from a revolution that would turn a high hand low."""
    if not ranking.reverses(move.cards):
        return move
    rest = without(hand, move.cards)
    if 2 * sum(ranking.height[card] for card in rest) <= ranking.top * len(rest):
        return move
    fewer = [play for play in plays if play.cards[0] == move.cards[0] and not ranking.reverses(play.cards)]
    return fewer[-1] if fewer else move


def _duel(view: View[KingAndPeasantSection]) -> Move:
    if view.phase != "duel":
        return Move("challenge" if view.phase == "duel_offer" else "accept")
    duel = view.section.duel
    assert duel is not None and duel.opponent_card is not None
    return Move("fold" if duel.folds_left and RANK[duel.opponent_card] > MIDDLE_RANK else "call")
