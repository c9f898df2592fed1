"""The round so far, pieced together.

A view shows the last two tables, and each seat's cards in the order played. Few ways of weaving those cards into
tables obey the rules, and in fewer still does everybody play as people do. A beam search finds the most ordinary one.
It may be wrong, so what is read from it only ever shifts odds.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from stammtisch.bots.king_and_peasant.tally import ABOVE, ACES, AT_LEAST, CLEAN, KINGS, NOT_BELOW, shifts_under
from stammtisch.rules.cards import by_rank
from stammtisch.rules.king_and_peasant import KingAndPeasantSection
from stammtisch.rules.king_and_peasant.ranking import ranking_in_view
from stammtisch.rules.state import Play, View, clockwise_after

Table = tuple[Play, ...]

# The stories kept for each number of cards played, and how much odder than the best they may be.
BEAM, MARGIN = 5, 7
# How odd it is to pass over a set or to split one: for a low rank, and for one of the top two or for the bot itself.
ODD, USUAL = 3, 1


class _Story(NamedTuple):
    oddness: int
    # By seat, the cards played so far.
    counts: tuple[int, ...]
    # The last play, and whether it was a lead.
    seat: int
    rank: int
    cards: int
    led: bool
    skipped: tuple[int, ...]
    before: "_Story | None"


def tables_so_far(view: View[KingAndPeasantSection], weave: bool = True) -> list[Table]:
    """Oldest first, and last the one now on the table. None of them is from before a revolution.

    Without `weave`, only those that the view shows.
    """
    ranking, shown = ranking_in_view(view.options, view.section.rank_order), [view.section.last_table, view.table]
    if any(ranking.reverses(cards) for played in view.played for cards in by_rank(played).values()):
        turned = [any(ranking.reverses(play.cards) for play in table) for table in shown]
        return [()] if turned[1] else shown[turned[0] :]
    return [*_Weaver(view).earlier_tables(), *shown] if weave and view.section.last_table else shown


class _Weaver:
    def __init__(self, view: View[KingAndPeasantSection]) -> None:
        self._view, self._ranking = view, ranking_in_view(view.options, view.section.rank_order)
        shift, shown = shifts_under(self._ranking), (*view.section.last_table, *view.table)
        self._ranks = [[shift[card] for card in cards] for cards in view.played]
        # By seat and by the cards played so far, a tally of those that it went on to play.
        self._later = [[*accumulate((1 << rank for rank in ranks[::-1]), initial=0)][::-1] for ranks in self._ranks]
        self._dealt = [len(cards) + count for cards, count in zip(view.played, view.card_counts, strict=True)]
        self._goal = [
            len(cards) - sum(len(play.cards) for play in shown if play.seat == seat)
            for seat, cards in enumerate(view.played)
        ]
        self._turns = [clockwise_after(seat, len(view.played)) for seat in range(len(view.played))]
        self._reach = NOT_BELOW if self._ranking.equal_rank else ABOVE
        self._final_pass = bool(view.options.get("final_pass"))

    def earlier_tables(self) -> list[Table]:
        """Those before the last two, or none if no story fits."""
        view, players = self._view, len(self._goal)
        stories: list[list[_Story]] = [[] for _ in range(sum(self._goal) + 1)]
        leader = titled_leader(view)
        stories[0] = [
            _Story(0, (0,) * players, seat, ACES, 0, False, (), None)
            for seat, cards in enumerate(view.played)
            if (self._ranking.lowest_club in cards[:1] if leader is None else seat == leader)
        ]
        for cards, told in enumerate(stories[:-1]):
            told.sort(key=_oddness)
            for story in told[:BEAM]:
                if story.oddness <= told[0].oddness + MARGIN:
                    for longer in self._continued(story):
                        stories[cards + longer.cards].append(longer)
        endings = [
            story._replace(oddness=oddness)
            for story in stories[-1]
            for seat, oddness, rank, _ in self._next_turns(story)
            if rank == CLEAN and seat == view.section.last_table[0].seat
        ]
        return self._tables(min(endings, key=_oddness)) if endings else []

    def _next_turns(self, story: _Story) -> Iterator[tuple[int, int, int, tuple[int, ...]]]:
        """Each seat that may make the next play, how odd the story is by then, the rank to beat, and who is skipped."""
        oddness, counts, last, rank, needed, _, skipped, _ = story
        still_in = [seat for seat in self._turns[last] if counts[seat] < self._dealt[seat]]
        for seat in still_in if rank != ACES else ():
            if seat != last and seat not in skipped:
                yield seat, oddness, rank, skipped
                oddness += self._odd(seat, self._fits(seat, counts[seat], rank, needed))
                if self._final_pass:
                    skipped += (seat,)
        yield last if last in still_in else still_in[0], oddness, CLEAN, ()

    def _continued(self, story: _Story) -> Iterator[_Story]:
        counts = story.counts
        for seat, oddness, to_beat, skipped in self._next_turns(story):
            start, goal, ranks = counts[seat], self._goal[seat], self._ranks[seat]
            if start == goal or not 8 << (rank := ranks[start]) & self._reach[to_beat]:
                continue
            needed, run = 1 if to_beat == CLEAN else story.cards, 1
            while start + run < goal and ranks[start + run] == rank:
                run += 1
            oddness += self._odd(seat, self._fits(seat, start, to_beat, needed) & ~NOT_BELOW[rank])
            most = min(run, needed) if self._ranking.same_count and to_beat != CLEAN else run
            for count in range(needed, most + 1):
                after = (*counts[:seat], start + count, *counts[seat + 1 :])
                split = self._odd(seat, 8 << rank) if count < run else 0
                yield _Story(oddness + split, after, seat, rank, count, to_beat == CLEAN, skipped, story)

    def _fits(self, seat: int, played: int, rank: int, needed: int) -> int:
        """The sets that the seat is known to have held, and would be expected to play here."""
        later = self._later[seat][played]
        fits = (later + AT_LEAST[needed]) & self._reach[rank]
        if self._ranking.same_count and rank != CLEAN:
            fits &= ~(later + AT_LEAST[needed] - AT_LEAST[7])
        return fits

    def _odd(self, seat: int, ranks: int) -> int:
        return 0 if not ranks else ODD if ranks & ~NOT_BELOW[KINGS] and seat != self._view.you else USUAL

    def _tables(self, story: _Story) -> list[Table]:
        tables: list[Table] = []
        table: Table = ()
        while story.before:
            end = story.counts[story.seat]
            table = (Play(story.seat, self._view.played[story.seat][end - story.cards : end]), *table)
            if story.led:
                tables.append(table)
                table = ()
            story = story.before
        return tables[::-1]


def titled_leader(view: View[KingAndPeasantSection]) -> int | None:
    """The seat that opened by its title, or None if the lowest club opened."""
    return {"king": view.section.king, "peasant": view.section.peasant}.get(str(view.options.get("leader")))


def _oddness(story: _Story) -> int:
    return story.oddness
