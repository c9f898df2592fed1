"""People who come and go during a game. Seats keep their numbers."""

from msgspec.structs import replace

from stammtisch.rules.events import SeatOpened
from stammtisch.rules.state import with_item

from . import duel
from .duel import Step
from .events import DuelEnded, TitlesLapsed
from .state import KingAndPeasantState

FEWEST_PLAYERS = 3


def sit_down(state: KingAndPeasantState, seat: int) -> KingAndPeasantState:
    if seat == state.players:
        state = replace(
            state,
            # With one seat more, those who have dealt no longer follow from the rounds' numbers.
            first_dealer=state.dealer_of_first_round if state.round else state.first_dealer,
            dealt_by=state.dealer,
            hands=(*state.hands, ()),
            played=(*state.played, ()),
            scores=(*state.scores, 0),
            sips=(*state.sips, 0),
            shots=(*state.shots, 0),
        )
    sitting_out = (*state.sitting_out, seat) if state.round else ()
    return replace(state, open_seats=_less(state.open_seats, seat), sitting_out=sitting_out)


def get_up(state: KingAndPeasantState, seat: int) -> Step:
    """When that puts an end to a duel, nobody is on turn."""
    if state.between_rounds or seat in state.sitting_out:
        return _open(state, (seat,))
    return replace(state, leaving=(*_less(state.leaving, seat), seat)), []


def see_off(state: KingAndPeasantState) -> Step:
    return _open(replace(state, leaving=()), state.leaving) if state.leaving else (state, [])


def _open(state: KingAndPeasantState, seats: tuple[int, ...]) -> Step:
    gone = seats[: len(state.taken_seats) - FEWEST_PLAYERS]  # In the other seats the bots stay.
    events = [SeatOpened(seat).as_event() for seat in gone]
    for seat in gone:
        state = replace(
            state,
            open_seats=tuple(sorted((*state.open_seats, seat))),
            sitting_out=_less(state.sitting_out, seat),
            scores=with_item(state.scores, seat, 0),
            sips=with_item(state.sips, seat, 0),
            shots=with_item(state.shots, seat, 0),
        )
    if {state.king, state.peasant, *(state.vices or ())}.isdisjoint(gone):
        return state, events
    events.append(TitlesLapsed().as_event())
    if state.phase in duel.CHOICES:
        events.append(DuelEnded("lapsed", None, None).as_event())
    return replace(state, king=None, peasant=None, turn=None, duel=duel.break_off(state.duel, "lapsed")), events


def _less(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)
