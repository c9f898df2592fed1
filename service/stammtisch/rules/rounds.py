"""The steps that the games share: passing the deal on, putting cards down and scoring a round."""

from typing import TypeVar

from msgspec.structs import replace

from stammtisch.rules.cards import Cards, without
from stammtisch.rules.events import Event, RoundEnded
from stammtisch.rules.state import Play, Result, State, clockwise_after, dealer_of, with_item

S = TypeVar("S", bound=State)

LAST_ROUND = 1000  # of a game that is played until boredom


def next_round(state: S) -> tuple[S, int]:
    """The state with the round counted and no card played, and the seat that deals it."""
    round, players = state.round + 1, state.players
    if state.dealer is None:
        dealer = state.dealer_of_first_round
    else:
        dealer = next(seat for seat in clockwise_after(state.dealer, players) if seat not in state.open_seats)
    dealt_by = None if dealer == dealer_of(round, players) else dealer
    return replace(state, round=round, dealt_by=dealt_by, played=((),) * players, sitting_out=()), dealer


def put_down(state: S, seat: int, cards: Cards) -> S:
    return replace(
        state,
        hands=with_item(state.hands, seat, without(state.hands[seat], cards)),
        played=with_item(state.played, seat, state.played[seat] + cards),
        table=(*state.table, Play(seat, cards)),
    )


def gather_cards(state: S) -> S:
    return replace(state, hands=((),) * state.players, table=(), turn=None)


def score_round(state: S, result: Result) -> tuple[S, Event]:
    scores = tuple(score + points for score, points in zip(state.scores, result.points, strict=True))
    event = RoundEnded(result.round, result, scores).as_event()
    return replace(gather_cards(state), scores=scores, last_round=result), event
