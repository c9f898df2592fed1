"""What a seat's play suggests about its hand. These are odds and never proof, since people do as they please."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from stammtisch.rules.state import Play, View, clockwise_after

from ..rules import KingAndPeasantSection
from ..rules.ranking import Ranking, ranking_in_view
from .history import Table, tables_in
from .tally import ACES, KINGS, MOST_OF_A_RANK, SHIFTS, shifts_under, tally

# How well it fits that a player broke up a set, or passed over one that they could have played.
# Kings and aces are often split or saved on purpose.
SPLIT, SPLIT_HIGH = 0.08, 0.4
PASSED_OVER, PASSED_OVER_HIGH = 0.15, 0.35
# The least that anything fits a player who has been caught at such things, for each time.
CAUGHT = 0.15
# With `count: same`, one must often split a set or else pass over it.
EITHER_WAY = 0.5

# For each rank, how well each count of it fits.
Odds = dict[int, list[float]]


class _Chance(NamedTuple):
    """Ranks that a seat could have played and did not, the cards that it needed, and how many it has played since."""

    ranks: range
    needed: int
    since: int
    exactly: bool


def read(view: View[KingAndPeasantSection], seat: int) -> Odds:
    ranking = ranking_in_view(view.options, view.section.rank_order)
    shift, played = shifts_under(ranking), view.played[seat]
    chances = list(_passed_over(view, ranking, seat, tables_in(view)))
    caught = set()
    for ranks, needed, since, exactly in chances:
        later = tally(played[len(played) - since :], shift)
        for rank in ranks:
            if rank < KINGS and (later >> rank & 15 == needed or (later >> rank & 15 > needed and not exactly)):
                caught.add(rank)
    least = min(CAUGHT * len(caught), EITHER_WAY)
    odds = {rank: [1.0] * (MOST_OF_A_RANK + 1) for rank in SHIFTS}

    def doubt(rank: int, counts: slice, fit: float) -> None:
        # The same habit explains a repeat, so doubts do not add up.
        odds[rank][counts] = [min(max(fit, least), old) for old in odds[rank][counts]]

    for rank in {shift[card] for card in played}:
        doubt(rank, slice(1, None), EITHER_WAY if ranking.same_count else SPLIT_HIGH if rank >= KINGS else SPLIT)
    for rank, needed, exactly in {(rank, each.needed, each.exactly) for each in chances for rank in each.ranks}:
        fit = PASSED_OVER_HIGH if rank >= KINGS else PASSED_OVER
        doubt(rank, slice(needed, needed + 1), fit)
        doubt(rank, slice(needed + 1, None), EITHER_WAY if exactly and rank < KINGS else fit)
    return odds


def _passed_over(
    view: View[KingAndPeasantSection], ranking: Ranking, seat: int, tables: Sequence[Table]
) -> Iterator[_Chance]:
    shift, players = shifts_under(ranking), len(view.played)
    to_come = sum(len(play.cards) for table in tables for play in table if play.seat == seat)

    def chance(last: Play | None, below: int) -> _Chance:
        if last is None:
            return _Chance(range(0, below, 4), 1, to_come, False)
        least = shift[last.cards[0]] + (0 if ranking.equal_rank else 4)
        return _Chance(range(least, below, 4), len(last.cards), to_come, ranking.same_count)

    # The top rank clears the table, so the seat's next card was a lead, however long ago.
    played = [shift[card] for card in view.played[seat]]
    for place, (before, lead) in enumerate(pairwise(played), 1):
        if before == ACES != lead and not view.options.get("revolution"):
            yield _Chance(range(0, lead, 4), 1, len(played) - place, False)
    for number, table in enumerate(tables, 1):
        for last, play in pairwise((None, *table)):
            assert play is not None
            if play.seat == seat:
                yield chance(last, shift[play.cards[0]])
                to_come -= len(play.cards)
            elif last and seat in takewhile(play.seat.__ne__, clockwise_after(last.seat, players)[:-1]):
                yield chance(last, ACES + 1)
                if view.options.get("final_pass"):
                    break
        else:
            asked = table and table[-1].seat != seat and not ranking.clears(table[-1].cards)
            if asked and (number < len(tables) or seat in view.section.passed):
                yield chance(table[-1], ACES + 1)
