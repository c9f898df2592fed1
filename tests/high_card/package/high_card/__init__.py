"""High Card: a tiny game that exists to prove that a game needs no word in any shared file.

Each seat gets two cards and a secret peek at its neighbour's lowest. In turn they `double` the pot or `hold`, and then
in turn `show` one card. The highest takes the pot.
"""

from typing import Annotated

from msgspec import Struct, convert
from msgspec.structs import replace

from stammtisch.rules.cards import DECK, CardValue, deal_round, in_order
from stammtisch.rules.events import Dealt, Moved, MovedCards, SeatNumber, TypedEvent, of_hands
from stammtisch.rules.fields import Secret, about
from stammtisch.rules.moves import IllegalMove, Move, not_held
from stammtisch.rules.options import Option
from stammtisch.rules.record import RecordExtras
from stammtisch.rules.rounds import put_down, score_round
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.state import Result, State, dealer_of

Pot = Annotated[int, about("The points at stake.")]


class Doubled(Moved, frozen=True):
    """A seat doubled the pot."""

    type = "doubled"


class Held(Moved, frozen=True):
    """A seat left the pot as it is."""

    type = "held"


class Shown(MovedCards, frozen=True):
    """A seat showed a card."""

    type = "shown"


class Peeked(TypedEvent, frozen=True):
    """Each seat saw one of its neighbour's cards."""

    type = "peeked"
    peek: Annotated[Secret[CardValue], about("The lowest card of the seat on your left.")]


class PotTaken(TypedEvent, frozen=True):
    """`seat` showed the highest card."""

    type = "pot_taken"
    seat: SeatNumber
    pot: Pot


class HighCardOptions(Struct, frozen=True):
    rounds: int
    opening: bool


class HighCardResult(Result, frozen=True):
    best_card: Annotated[CardValue, about("High Card: the card that took the pot.")]


class HighCardState(State, frozen=True, kw_only=True):
    last_round: HighCardResult | None = None
    options: HighCardOptions
    pot: int = 1


class HighCardSection(Struct, frozen=True):
    """The part of a view that belongs to High Card."""

    pot: Pot


class HighCardRecord(RecordExtras, frozen=True):
    doublers: Annotated[list[int], about("High Card: the seats that doubled.")]


class HighCard(Ruleset[HighCardState, HighCardSection]):
    id = "high_card"
    title = "High Card"
    description = "Double or hold, then show a card: the highest takes the pot."
    min_players, max_players = 2, 3
    # Both names are King and Peasant's too, which has other limits for the first and another type for the second.
    options = (
        Option("rounds", "integer", "The rounds in a game.", 2, 2, 300),
        Option("opening", "boolean", "Whether a round opens with the betting.", True),
    )
    hand_size = 2
    phases = ("betting", "showing")
    moves = {"double": Doubled, "hold": Held, "show": Shown}
    clock_moves = ("hold",)
    events = (Peeked, PotTaken)
    refusals = {"pot_is_full": "The pot has been doubled already."}
    tallies = ("pots",)
    state_type = HighCardState
    section_type = HighCardSection
    result_type = HighCardResult
    record_type = HighCardRecord

    def set_up(self, players, options):
        nothing = ((),) * players
        chosen = convert(self.with_defaults(options), HighCardOptions)
        return HighCardState(options=chosen, hands=nothing, played=nothing, scores=(0,) * players)

    def deal(self, state, shuffle):
        round, players = state.round + 1, state.players
        dealer = dealer_of(round, players)
        dealt = deal_round(shuffle(f"deal/{round}", DECK)[: 2 * players], players, dealer)
        hands = tuple(map(in_order, dealt))
        phase = "betting" if state.options.opening else "showing"
        state = replace(state, phase=phase, round=round, turn=(dealer + 1) % players, hands=hands, pot=1)
        peeks = Secret({seat: hands[(seat + 1) % players][0] for seat in range(players)})
        events = [Dealt(round, dealer, *of_hands(dealt)), Peeked(peeks)]
        return replace(state, played=((),) * players), [event.as_event() for event in events]

    def record_extras(self, events):
        return HighCardRecord([Doubled.read(event).seat for event in events if event.type == Doubled.type])

    def tallied(self, event):
        return [(PotTaken.read(event).seat, "pots")] if event.type == PotTaken.type else []

    def may_see(self, state, seat):
        return () if seat is None else state.hands[(seat + 1) % state.players][:1]

    def candidates(self, state, seat):
        return [Move("double"), Move("hold"), *(Move("show", (card,)) for card in state.hands[seat])]

    def objection(self, state, seat, move):
        if move.type not in (("double", "hold") if state.phase == "betting" else ("show",)):
            return IllegalMove("wrong_phase", f"This is the time for {state.phase}.")
        if move.type == "double" and state.pot > 1:
            return IllegalMove("pot_is_full", "The pot has been doubled already: hold.")
        if move.type == "show" and len(move.cards) != 1:
            return IllegalMove("left_undeclared", "Show one card.")  # An author's slip, which must not be a 500.
        return not_held(state.hands[seat], move.cards)

    def apply(self, state, seat, move, shuffle, last_call):
        following = (seat + 1) % state.players
        if state.phase == "betting":
            phase = "showing" if seat == state.dealer else "betting"
            return replace(state, phase=phase, turn=following, pot=2 if move.type == "double" else state.pot), []
        state = put_down(state, seat, move.cards)
        if seat != state.dealer:
            return replace(state, turn=following), []

        best = max(state.table, key=lambda play: DECK.index(play.cards[0]))
        points = tuple(state.pot * (other == best.seat) for other in range(state.players))
        state, ended = score_round(state, HighCardResult(state.round, (best.seat,), points, best.cards[0]))
        events = [PotTaken(best.seat, state.pot).as_event(), ended]
        if last_call or state.round == state.options.rounds:
            return self.stop(state), events
        state, next_deal = self.deal(state, shuffle)
        return state, events + next_deal

    def section(self, state, seat):
        return HighCardSection(state.pot)
