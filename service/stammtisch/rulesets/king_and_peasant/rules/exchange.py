"""The cards that change hands after the deal: between King and Peasant, and between their vices."""

from msgspec.structs import replace

from stammtisch.rules.cards import Cards, without
from stammtisch.rules.fields import Secret
from stammtisch.rules.moves import IllegalMove, Move, not_held

from .climbing import open_play
from .duel import Step
from .events import Exchanged, Gave, TributePaid, VicesExchanged
from .state import Exchange, KingAndPeasantState

PHASE = "exchange"
VICE_CARDS = 1


def begin(state: KingAndPeasantState) -> Step:
    """Straight after the deal. Then the round's opener is on turn, or a King who chooses."""
    king, peasant, count = state.king, state.peasant, state.options.exchange
    if king is None or peasant is None or not count:
        return open_play(state), []
    chooses = state.options.king_chooses
    state = _swap(state, king, () if chooses else state.hands[king][:count], peasant, state.hands[peasant][-count:])
    events = [(TributePaid if chooses else Exchanged)(king, peasant, count, _sides(state, king, peasant)).as_event()]
    if state.vices:
        upper, lower = state.vices
        state = _swap(state, upper, state.hands[upper][:VICE_CARDS], lower, state.hands[lower][-VICE_CARDS:])
        events.append(VicesExchanged(upper, lower, VICE_CARDS, _sides(state, upper, lower)).as_event())
    return replace(state, phase=PHASE, turn=king) if chooses else open_play(state), events


def lowest_gift(state: KingAndPeasantState, king: int) -> Move:
    return Move("give", state.hands[king][: state.options.exchange])


def objection(state: KingAndPeasantState, king: int, move: Move) -> IllegalMove | None:
    count = state.options.exchange
    if move.type != "give":
        return IllegalMove(
            "wrong_phase", "The exchange comes first: give the Peasant {count} of your cards.", count=count
        )
    if missing := not_held(state.hands[king], move.cards):
        return missing
    if len(move.cards) != count:
        return IllegalMove("wrong_number_given", "Give the Peasant exactly {count} of your cards.", count=count)
    return None


def give(state: KingAndPeasantState, cards: Cards) -> Step:
    king, peasant = state.king, state.peasant
    assert king is not None and peasant is not None
    cards = state.ranking.in_order(cards)
    state = _swap(state, king, cards, peasant, ())
    gave = Gave(seat=king, cards=Secret(dict.fromkeys((king, peasant), cards))).as_event()
    return open_play(state), [gave, Exchanged(king, peasant, len(cards), _sides(state, king, peasant)).as_event()]


def _swap(state: KingAndPeasantState, upper: int, down: Cards, lower: int, up: Cards) -> KingAndPeasantState:
    hands, exchanges = list(state.hands), dict(state.exchanges)
    for seat, gave, received in ((upper, down, up), (lower, up, down)):
        hands[seat] = state.ranking.in_order(without(hands[seat], gave) + received)
        so_far = exchanges.get(seat, Exchange((), ()))
        exchanges[seat] = Exchange(so_far.gave + gave, so_far.received + received)
    return replace(state, hands=tuple(hands), exchanges=exchanges)


def _sides(state: KingAndPeasantState, *seats: int) -> Secret[Exchange]:
    return Secret({seat: state.exchanges[seat] for seat in seats})
