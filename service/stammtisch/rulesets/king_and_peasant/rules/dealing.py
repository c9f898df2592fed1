"""The deal."""

from msgspec.structs import replace

from stammtisch.rules.cards import DECK, deal_round
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Event, of_hands
from stammtisch.rules.rounds import next_round

from . import exchange
from .events import DealtWithTitles
from .state import KingAndPeasantState

TWO_DECKS_FROM = 6


def default_decks(players: int) -> int:
    return 2 if players >= TWO_DECKS_FROM else 1


def deal(state: KingAndPeasantState, shuffle: Shuffle) -> tuple[KingAndPeasantState, list[Event]]:
    state, dealer = next_round(state)
    seats = state.taken_seats
    if state.decks_vary:
        state = replace(state, options=replace(state.options, decks=default_decks(len(seats))))
    cards = shuffle(f"deal/{state.round}", DECK * state.options.decks)
    by_seat = dict(zip(seats, deal_round(cards, len(seats), seats.index(dealer)), strict=True))
    hands = tuple(by_seat.get(seat, ()) for seat in range(state.players))
    events = [DealtWithTitles(state.round, dealer, *of_hands(hands), state.king, state.peasant).as_event()]
    state = replace(state, hands=tuple(map(state.ranking.in_order, hands)), out=(), last_table=(), exchanges={})
    state, exchanged = exchange.begin(state)
    return state, events + exchanged
