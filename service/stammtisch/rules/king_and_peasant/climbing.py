"""The play of a round: sets of one rank, each higher and no smaller than the last."""

from collections.abc import Iterator

from msgspec.structs import replace

from stammtisch.rules.cards import ACE, RANK, Cards, by_rank
from stammtisch.rules.cards import spoken as spoken  # here in release 1.0
from stammtisch.rules.events import Event
from stammtisch.rules.king_and_peasant.events import TableCleared, WentOut
from stammtisch.rules.king_and_peasant.state import KingAndPeasantResult, KingAndPeasantState
from stammtisch.rules.moves import PASS, IllegalMove, Move, not_held
from stammtisch.rules.rounds import put_down, score_round
from stammtisch.rules.state import RoundResult as RoundResult  # here in release 1.0
from stammtisch.rules.state import clockwise_after

OPENING_CARD = "2C"


def candidates(hand: Cards) -> Iterator[Move]:
    """One play for each rank and count. Taking the lowest suits puts 2C into every set of 2s."""
    for cards in by_rank(hand).values():
        for count in range(1, len(cards) + 1):
            yield Move("play", cards[:count])
    yield PASS


def objection(state: KingAndPeasantState, seat: int, move: Move) -> IllegalMove | None:
    if move.type == "pass":
        return None if state.table else IllegalMove("cannot_pass", "The table is clean and you lead: play a card.")
    if move.type != "play":
        return IllegalMove("wrong_phase", "No duel is on: play cards or pass.")
    cards = move.cards
    if missing := not_held(state.hands[seat], cards):
        return missing
    if len({RANK[card] for card in cards}) != 1:
        return IllegalMove("mixed_ranks", "A play is one or more cards of one rank.")
    if not any(state.played):
        return _opening_objection(state, seat, cards)
    if not state.table:
        return None
    last = state.table[-1].cards
    if RANK[cards[0]] <= RANK[last[0]]:
        return IllegalMove("rank_too_low", "You need a higher rank to beat {cards:set}.", cards=last)
    if len(cards) < len(last):
        return IllegalMove(
            "too_few_cards", "You need at least {count} cards to beat {cards:set}.", count=len(last), cards=last
        )
    return None


def _opening_objection(state: KingAndPeasantState, seat: int, cards: Cards) -> IllegalMove | None:
    if OPENING_CARD not in cards:
        return IllegalMove("must_open_with_2c", "The round opens with the 2 of clubs.")
    twos = by_rank(state.hands[seat])[2]
    if state.options.opening == "all_twos" and len(cards) < len(twos):
        return IllegalMove("must_open_with_all_twos", "Open with every 2 you hold: {cards:cards}.", cards=twos)
    return None


def apply(state: KingAndPeasantState, seat: int, move: Move) -> tuple[KingAndPeasantState, list[Event]]:
    """The state after a legal play or pass. When that ends the round, nobody is on turn."""
    events = []
    if move.type == "pass":
        state = replace(state, passed=(*state.passed, seat))
    else:
        state = replace(put_down(state, seat, move.cards), passed=())
        if not state.hands[seat]:
            state = replace(state, out=(*state.out, seat))
            events.append(WentOut(seat, place=len(state.out)).as_event())

    still_in = [other for other in clockwise_after(seat, state.players) if state.hands[other]]
    if len(still_in) == 1:
        state, ended = _end_round(state, peasant=still_in[0])
        return state, [*events, ended]

    last = state.table[-1]
    if RANK[last.cards[0]] != ACE and any(other != last.seat and other not in state.passed for other in still_in):
        return replace(state, turn=still_in[0]), events

    leader = min(still_in, key=lambda other: (other - last.seat) % state.players)
    state = replace(state, table=(), last_table=state.table, passed=(), turn=leader)
    return state, [*events, TableCleared(leader).as_event()]


def _end_round(state: KingAndPeasantState, peasant: int) -> tuple[KingAndPeasantState, Event]:
    order = (*state.out, peasant)
    king = order[0]
    points = tuple(len(order) - 1 - order.index(seat) if seat in order else 0 for seat in range(state.players))
    state = replace(state, king=king, peasant=peasant, last_table=state.table, exchanges={})
    return score_round(state, KingAndPeasantResult(state.round, (king,), points, order, king, peasant))
