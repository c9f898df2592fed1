"""The state of a game of King and Peasant."""

from typing import Annotated

from msgspec import Struct, field

from stammtisch.rules.cards import Card, Cards, CardValue
from stammtisch.rules.fields import about
from stammtisch.rules.state import Play, Result, State

from .ranking import Ranking, ranking

VICES_FROM = 4  # players
OUTCOMES = (
    "`waived`, `declined`, `king_won`, `peasant_won`, `lapsed` if a title's holder left a `drop_in` table, "
    "or `unfinished` if the game was ended first"
)
FoldsLeft = Annotated[int, about("The folds still allowed before a hand must be won.")]
RankOrder = Annotated[tuple[str, ...], about("The ranks as they now stand, low to high, such as `2` to `A`.")]


class KingAndPeasantOptions(Struct, frozen=True, omit_defaults=True):
    decks: int
    exchange: int
    opening: str
    duels: bool
    duel_wins: int
    duel_fold_limit: int
    rounds: int
    drop_in: bool = False
    count: str = "at_least"
    twos_high: bool = False
    equal_rank: bool = False
    final_pass: bool = False
    revolution: bool = False
    vice_titles: bool = False
    king_chooses: bool = False
    leader: str = "lowest_club"


class DuelHand(Struct, frozen=True):
    """A finished hand of a duel. Both cards are public."""

    king_card: Annotated[CardValue, about("The King's card.")]
    peasant_card: Annotated[CardValue, about("The Peasant's card.")]
    result: Annotated[str, about("`folded` (both sip), `won` (the loser takes a shot) or `tied`.")]
    folded_by: Annotated[int | None, about("The seat that folded.")] = None
    winner: Annotated[int | None, about("The seat that won the hand.")] = None


class Duel(Struct, frozen=True):
    """`king` and `peasant` are the titles as they stood when the duel was offered."""

    round: int
    king: int
    peasant: int
    folds_left: int
    hands: tuple[DuelHand, ...] = ()
    outcome: str | None = None
    king_card: Card | None = None
    peasant_card: Card | None = None

    def wins(self, seat: int) -> int:
        return [hand.winner for hand in self.hands].count(seat)


class Exchange(Struct, frozen=True):
    """The cards that moved after the deal, from one side."""

    gave: Annotated[Cards, about("The cards that you handed over.")]
    received: Annotated[Cards, about("The cards that you were given.")]


class KingAndPeasantResult(Result, frozen=True):
    order: Annotated[tuple[int, ...], about("King and Peasant: the seats in the order in which they finished.")] = ()
    king: Annotated[int | None, about("King and Peasant: the first seat out.")] = None
    peasant: Annotated[int | None, about("King and Peasant: the last seat to hold cards.")] = None


class KingAndPeasantState(State, frozen=True, kw_only=True):
    last_round: KingAndPeasantResult | None = None
    options: KingAndPeasantOptions
    sips: tuple[int, ...]
    shots: tuple[int, ...]
    king: int | None = None
    peasant: int | None = None
    out: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()
    last_table: tuple[Play, ...] = ()
    exchanges: dict[int, Exchange] = field(default_factory=dict)
    duel: Duel | None = None
    decks_vary: bool = False  # with the number dealt in, at a `drop_in` table that did not choose them
    ranks_reversed: bool = False

    @property
    def ranking(self) -> Ranking:
        rules = self.options
        return ranking(rules.twos_high, rules.count == "same", rules.equal_rank, rules.revolution, self.ranks_reversed)

    @property
    def vices(self) -> tuple[int, int] | None:
        """Vice King and Vice Peasant. Their titles stand for just as long as there is a King."""
        if not self.options.vice_titles or self.king is None or self.last_round is None:
            return None
        order = self.last_round.order
        return (order[1], order[-2]) if len(order) >= VICES_FROM else None

    @property
    def titled_leader(self) -> int | None:
        """The seat that opens this round by its title, with any play."""
        leader = self.options.leader
        return self.king if leader == "king" else self.peasant if leader == "peasant" else None
