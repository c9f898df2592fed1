"""The events of King and Peasant."""

from typing import Annotated

from stammtisch.rules.cards import Cards, CardValue
from stammtisch.rules.events import Dealt, Moved, MovedFaceDown, Round, SeatNumber, SeatOpened, TypedEvent
from stammtisch.rules.fields import Secret, about

from .state import OUTCOMES, DuelHand, Exchange, FoldsLeft, RankOrder

KING = about("The King's seat.")
PEASANT = about("The Peasant's seat.")
ViceKing = Annotated[int, about("The Vice King's seat.")]
VicePeasant = Annotated[int, about("The Vice Peasant's seat.")]
Count = Annotated[int, about("How many cards each side handed over.")]


class DealtWithTitles(Dealt, frozen=True):
    king: Annotated[int | None, KING]
    peasant: Annotated[int | None, PEASANT]


class Exchanged(TypedEvent, frozen=True):
    """King and Peasant swapped cards. Only they see which. After a `gave`, this tells of the whole exchange."""

    type = "exchanged"
    king: Annotated[int, KING]
    peasant: Annotated[int, PEASANT]
    count: Count
    exchange: Annotated[Secret[Exchange], about("Your side of the exchange, if you are King or Peasant.")]


class TributePaid(Exchanged, frozen=True):
    """With `king_chooses`: the Peasant's `count` highest cards went to the King, and phase `exchange` begins."""

    type = "tribute_paid"


class Gave(MovedFaceDown, frozen=True, kw_only=True):
    """The King chose cards for the Peasant. Only those two see which. `exchanged` follows, and then play."""

    type = "gave"
    cards: Annotated[Secret[Cards], about("King and Peasant see those given.")]


class VicesNamed(TypedEvent, frozen=True):
    """With `vice_titles`, the round that has just ended gave these. They lapse whenever the King's title does."""

    type = "vices_named"
    vice_king: ViceKing
    vice_peasant: VicePeasant


class VicesExchanged(TypedEvent, frozen=True):
    """Vice King and Vice Peasant swapped a card. Only they see which."""

    type = "vices_exchanged"
    vice_king: ViceKing
    vice_peasant: VicePeasant
    count: Count
    exchange: Annotated[Secret[Exchange], about("The vices see their own swap.")]


class RanksReversed(TypedEvent, frozen=True):
    """`seat` made a revolution. It lasts until the next one, or until the round or the game ends."""

    type = "ranks_reversed"
    seat: SeatNumber
    rank_order: RankOrder


class TableCleared(TypedEvent, frozen=True):
    """The table was cleared, and `seat` leads."""

    type = "table_cleared"
    seat: SeatNumber


class WentOut(TypedEvent, frozen=True):
    """A seat shed its last card."""

    type = "went_out"
    seat: SeatNumber
    place: Annotated[int, about("1 for the first seat out, and so on.")]


class DuelOffered(TypedEvent, frozen=True):
    """The Peasant may challenge or waive."""

    type = "duel_offered"
    round: Round
    king: Annotated[int, KING]
    peasant: Annotated[int, PEASANT]


class Challenged(Moved, frozen=True):
    """The Peasant challenged the King."""

    type = "challenged"


class Waived(Moved, frozen=True):
    """The Peasant let the titles stand."""

    type = "waived"


class Accepted(Moved, frozen=True):
    """The King accepted the duel."""

    type = "accepted"


class Declined(Moved, frozen=True):
    """The King declined, and all titles lapse."""

    type = "declined"


class Called(Moved, frozen=True):
    """A duellist called."""

    type = "called"


class Folded(Moved, frozen=True):
    """A duellist folded."""

    type = "folded"


class DuelHandDealt(TypedEvent, frozen=True):
    """Each duellist has a new card."""

    type = "duel_hand_dealt"
    king: Annotated[int, KING]
    peasant: Annotated[int, PEASANT]
    folds_left: FoldsLeft
    opponent_card: Annotated[Secret[CardValue], about("The other's card, if you are a duellist.")]


class DuelHandEnded(TypedEvent, frozen=True):
    """Both cards are shown."""

    type = "duel_hand_ended"
    king: Annotated[int, KING]
    peasant: Annotated[int, PEASANT]
    duel_hand: Annotated[DuelHand, about("The finished hand.")]
    folds_left: FoldsLeft
    sips: Annotated[tuple[int, ...], about("By seat, all sips so far.")]
    shots: Annotated[tuple[int, ...], about("By seat, all shots so far.")]


class DuelEnded(TypedEvent, frozen=True):
    """The duel is settled. `king` and `peasant` are the titles now."""

    type = "duel_ended"
    outcome: Annotated[str, about(f"How the duel was settled: {OUTCOMES}.")]
    king: Annotated[int | None, KING]
    peasant: Annotated[int | None, PEASANT]


class TitlesLapsed(TypedEvent, frozen=True):
    """A title's holder has left a `drop_in` table, so there are no titles, no duel and no exchange."""

    type = "titles_lapsed"


DUEL_MOVES = {
    "challenge": Challenged,
    "waive": Waived,
    "accept": Accepted,
    "decline": Declined,
    "call": Called,
    "fold": Folded,
}
EVENTS = (
    *(DealtWithTitles, Exchanged, TableCleared, WentOut),
    *(DuelOffered, DuelHandDealt, DuelHandEnded, DuelEnded),
    *(SeatOpened, TitlesLapsed),
    *(TributePaid, VicesNamed, VicesExchanged, RanksReversed),
)
