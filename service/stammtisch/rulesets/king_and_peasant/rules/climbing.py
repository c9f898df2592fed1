"""The play of a round: sets of one rank, each of which beats the last."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from stammtisch.rules.cards import RANK, Cards, by_rank
from stammtisch.rules.events import Event
from stammtisch.rules.moves import PASS, IllegalMove, Move, not_held
from stammtisch.rules.rounds import put_down, score_round
from stammtisch.rules.state import clockwise_after

from .events import RanksReversed, TableCleared, VicesNamed, WentOut
from .ranking import Ranking
from .state import KingAndPeasantResult, KingAndPeasantState


def open_play(state: KingAndPeasantState) -> KingAndPeasantState:
    """Once the hands are settled."""
    opener = state.titled_leader
    if opener is None:
        assert state.dealer is not None
        card = state.ranking.lowest_club
        opener = next(seat for seat in clockwise_after(state.dealer, state.players) if card in state.hands[seat])
    return replace(state, phase="play", turn=opener)


def candidates(hand: Cards) -> Iterator[Move]:
    """One play for each rank and count. Taking the lowest suits puts the club that opens into every set of its rank."""
    for cards in by_rank(hand).values():
        for count in range(1, len(cards) + 1):
            yield Move("play", cards[:count])
    yield PASS


def likely_moves(state: KingAndPeasantState, seat: int) -> Iterable[Move]:
    """The candidates that are worth an objection. Most turns have few, and wording a refusal for the rest is dear."""
    hand = state.hands[seat]
    if not state.table:
        return candidates(hand)
    ranking, last = state.ranking, state.table[-1].cards
    least = ranking.least_height_on(last[0])
    plays = [
        Move("play", cards[:count])
        for cards in by_rank(tuple([card for card in hand if ranking.height[card] >= least])).values()
        for count in range(len(last), len(cards) + 1)
    ]
    return [*plays, PASS]


def objection(state: KingAndPeasantState, seat: int, move: Move) -> IllegalMove | None:
    if move.type == "pass":
        return None if state.table else IllegalMove("cannot_pass", "The table is clean and you lead: play a card.")
    if move.type == "give":
        return IllegalMove("wrong_phase", "No cards are to be given now: play cards or pass.")
    if move.type != "play":
        return IllegalMove("wrong_phase", "No duel is on: play cards or pass.")
    cards = move.cards
    if missing := not_held(state.hands[seat], cards):
        return missing
    if len(cards) != 1 and len({RANK[card] for card in cards}) != 1:
        return IllegalMove("mixed_ranks", "A play is one or more cards of one rank.")
    if not any(state.played) and state.titled_leader is None:
        return _opening_objection(state, seat, cards)
    if not state.table:
        return None
    ranking, last = state.ranking, state.table[-1].cards
    if not ranking.is_high_enough(cards[0], last[0]):
        return _rank_objection(ranking, last)
    return None if ranking.count_fits(len(cards), len(last)) else _count_objection(ranking, cards, last)


def _rank_objection(ranking: Ranking, last: Cards) -> IllegalMove:
    match ranking.is_reversed, ranking.equal_rank:
        case True, True:
            return IllegalMove(
                "rank_too_low",
                "The ranks are reversed: you need the same rank as {cards:set}, or a lower one.",
                cards=last,
            )
        case True, False:
            return IllegalMove(
                "rank_too_low", "The ranks are reversed: you need a lower rank to beat {cards:set}.", cards=last
            )
        case False, True:
            return IllegalMove("rank_too_low", "You need the same rank as {cards:set}, or a higher one.", cards=last)
    return IllegalMove("rank_too_low", "You need a higher rank to beat {cards:set}.", cards=last)


def _count_objection(ranking: Ranking, cards: Cards, last: Cards) -> IllegalMove:
    count = len(last)
    if len(cards) > count:
        return IllegalMove(
            "too_many_cards", "Play no more cards than the last play: {cards:set}.", count=count, cards=last
        )
    if ranking.same_count:
        return IllegalMove(
            "too_few_cards", "You need exactly {count} cards to beat {cards:set}.", count=count, cards=last
        )
    return IllegalMove("too_few_cards", "You need at least {count} cards to beat {cards:set}.", count=count, cards=last)


def _opening_objection(state: KingAndPeasantState, seat: int, cards: Cards) -> IllegalMove | None:
    club, threes = state.ranking.lowest_club, state.options.twos_high
    if club not in cards:
        if threes:
            return IllegalMove("must_open_with_3c", "The round opens with the 3 of clubs.")
        return IllegalMove("must_open_with_2c", "The round opens with the 2 of clubs.")
    held = by_rank(state.hands[seat])[RANK[club]]
    if state.options.opening == "any_twos" or len(cards) == len(held):
        return None
    if threes:
        return IllegalMove("must_open_with_all_threes", "Open with every 3 you hold: {cards:cards}.", cards=held)
    return IllegalMove("must_open_with_all_twos", "Open with every 2 you hold: {cards:cards}.", cards=held)


def apply(state: KingAndPeasantState, seat: int, move: Move) -> tuple[KingAndPeasantState, list[Event]]:
    """The state after a legal play or pass. When that ends the round, nobody is on turn."""
    events, clears = [], False
    if move.type == "pass":
        state = replace(state, passed=(*state.passed, seat))
    else:
        ranking = state.ranking
        clears = ranking.clears(move.cards)
        state = replace(put_down(state, seat, move.cards), passed=state.passed if state.options.final_pass else ())
        if ranking.reverses(move.cards):
            state = replace(state, ranks_reversed=not state.ranks_reversed)
            events.append(RanksReversed(seat, state.ranking.ranks).as_event())
        if not state.hands[seat]:
            state = replace(state, out=(*state.out, seat))
            events.append(WentOut(seat, place=len(state.out)).as_event())

    still_in = [other for other in clockwise_after(seat, state.players) if state.hands[other]]
    if len(still_in) == 1:
        state, ended = _end_round(state, peasant=still_in[0])
        return state, events + ended

    last = state.table[-1]
    yet_to_answer = [other for other in still_in if other != last.seat and other not in state.passed]
    if yet_to_answer and not clears:
        return replace(state, turn=yet_to_answer[0]), events

    leader = min(still_in, key=lambda other: (other - last.seat) % state.players)
    state = replace(state, table=(), last_table=state.table, passed=(), turn=leader)
    return state, [*events, TableCleared(leader).as_event()]


def _end_round(state: KingAndPeasantState, peasant: int) -> tuple[KingAndPeasantState, list[Event]]:
    order = (*state.out, peasant)
    king = order[0]
    points = tuple(len(order) - 1 - order.index(seat) if seat in order else 0 for seat in range(state.players))
    state = replace(state, king=king, peasant=peasant)
    state = replace(state, last_table=state.table, passed=(), exchanges={}, ranks_reversed=False)
    state, ended = score_round(state, KingAndPeasantResult(state.round, (king,), points, order, king, peasant))
    return state, [ended, VicesNamed(*state.vices).as_event()] if state.vices else [ended]
