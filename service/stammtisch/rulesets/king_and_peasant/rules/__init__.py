"""King and Peasant: a climbing game with a duel for the crown between rounds."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Annotated

from msgspec import Struct, convert
from msgspec.structs import replace

from stammtisch.rules.cards import DECK, RANKS, Card, Cards
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Event, Passed, Played
from stammtisch.rules.fields import about
from stammtisch.rules.moves import IllegalMove, Move
from stammtisch.rules.options import OptionValues
from stammtisch.rules.rounds import LAST_ROUND
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.state import Play

from . import climbing, dealing, dropping_in, duel, exchange
from .duel import DuelView
from .events import DUEL_MOVES, EVENTS, Gave
from .options import OPTIONS, PRESETS
from .record import KingAndPeasantRecord, exchanges, settled_duel
from .state import Exchange, KingAndPeasantOptions, KingAndPeasantResult, KingAndPeasantState, RankOrder


class KingAndPeasantSection(Struct, frozen=True, kw_only=True):
    """The part of a view that belongs to King and Peasant.

    A duel belongs to the `round` before it. Suits make no difference to a play, except that the opening needs
    the lowest club.
    """

    component = "KingAndPeasant"
    king: Annotated[int | None, about("The seat now King: set when a round ends, and changed by a duel.")]
    peasant: Annotated[int | None, about("The seat now Peasant.")]
    out: Annotated[tuple[int, ...], about("The seats that have shed all their cards this round, in order.")]
    passed: Annotated[
        tuple[int, ...],
        about("The seats that have passed since the last play, or with `final_pass` since the last lead."),
    ]
    last_table: Annotated[tuple[Play, ...], about("The plays last cleared away this round.")]
    exchange: Annotated[
        Exchange | None, about("During the round, for a seat that has a part in an exchange: what changed hands.")
    ]
    sips: Annotated[tuple[int, ...], about("By seat, the sips taken in duels.")]
    shots: Annotated[tuple[int, ...], about("By seat, the shots taken in duels.")]
    duel: Annotated[DuelView | None, about("The current or latest duel.")]
    rank_order: RankOrder = RANKS
    vice_king: Annotated[int | None, about("With `vice_titles`, the seat now Vice King.")] = None
    vice_peasant: Annotated[int | None, about("With `vice_titles`, the seat now Vice Peasant.")] = None


class KingAndPeasant(Ruleset[KingAndPeasantState, KingAndPeasantSection]):
    id = "king_and_peasant"
    place = 1
    title = "King and Peasant"
    description = "A climbing game: the first out is King, the last is Peasant and may duel for the crown."
    min_players = dropping_in.FEWEST_PLAYERS
    max_players = 12
    state_type = KingAndPeasantState
    section_type = KingAndPeasantSection
    result_type = KingAndPeasantResult
    record_type = KingAndPeasantRecord
    phases = ("play", *duel.CHOICES, exchange.PHASE)
    moves = {"play": Played, "pass": Passed, **DUEL_MOVES, "give": Gave}
    clock_moves = ("pass", "waive", "accept", "fold", "give")
    events = EVENTS
    tallies = ("sips", "shots")
    refusals = {
        "mixed_ranks": "The cards are not all of one rank.",
        "rank_too_low": "The rank is not high enough for the last play's, in the order in force.",
        "too_few_cards": "There are fewer cards than in the last play.",
        "too_many_cards": "Under `count: same` there are more cards than in the last play.",
        "must_open_with_2c": "A round's first play must hold the 2 of clubs.",
        "must_open_with_all_twos": "Under `all_twos` the first play must hold all the hand's 2s.",
        "must_open_with_3c": "Under `twos_high` a round's first play must hold the 3 of clubs.",
        "must_open_with_all_threes": "Under `twos_high` and `all_twos` the first play must hold all the hand's 3s.",
        "wrong_number_given": "A `give` must have as many cards as the option `exchange` says.",
        "fold_limit_reached": "No folds are left until a hand of the duel is won.",
    }
    options = OPTIONS
    presets = PRESETS

    deal = staticmethod(dealing.deal)
    sit_down = staticmethod(dropping_in.sit_down)
    see_off = staticmethod(dropping_in.see_off)
    tallied = staticmethod(duel.drinks)
    drawn_in = staticmethod(duel.drawn_in)

    def set_up(self, players: int, options: OptionValues) -> KingAndPeasantState:
        decks = dealing.default_decks(players)
        return KingAndPeasantState(
            options=convert({"decks": decks} | self.with_defaults(options), KingAndPeasantOptions),
            hands=((),) * players,
            played=((),) * players,
            scores=(0,) * players,
            sips=(0,) * players,
            shots=(0,) * players,
            decks_vary=bool(options.get("drop_in")) and "decks" not in options,
        )

    def pack(self, state: KingAndPeasantState) -> Cards:
        return DECK * state.options.decks

    def is_endless(self, state: KingAndPeasantState) -> bool:
        return not state.options.rounds

    def drops_in(self, state: KingAndPeasantState) -> bool:
        return state.options.drop_in

    def get_up(self, state: KingAndPeasantState, seat: int, shuffle: Shuffle) -> duel.Step:
        state, events = dropping_in.get_up(state, seat)
        state, dealt = self.deal(state, shuffle) if state.turn is None else (state, [])
        return state, events + dealt

    def record_extras(self, events: Sequence[Event]) -> KingAndPeasantRecord:
        return KingAndPeasantRecord(settled_duel(events, self.moves_among(events)), exchanges(events))

    def stop(self, state: KingAndPeasantState) -> KingAndPeasantState:
        return replace(
            super().stop(state), passed=(), exchanges={}, ranks_reversed=False, duel=duel.break_off(state.duel)
        )

    def candidates(self, state: KingAndPeasantState, seat: int) -> Iterable[Move]:
        if state.phase == "play":
            return climbing.likely_moves(state, seat)
        if state.phase == exchange.PHASE:
            return [exchange.lowest_gift(state, seat)]
        return map(Move, duel.CHOICES[state.phase])

    def objection(self, state: KingAndPeasantState, seat: int, move: Move) -> IllegalMove | None:
        if state.phase == "play":
            return climbing.objection(state, seat, move)
        return exchange.objection(state, seat, move) if state.phase == exchange.PHASE else duel.objection(state, move)

    def kind_of(self, move: Move) -> Hashable:
        return move.type, len(move.cards), move.type == "play" and move.cards[0][:-1]

    def may_see(self, state: KingAndPeasantState, seat: int | None) -> Iterable[Card]:
        if seat in state.exchanges:
            yield from state.exchanges[seat].gave + state.exchanges[seat].received
        if state.duel:
            yield from (card for hand in state.duel.hands for card in (hand.king_card, hand.peasant_card))
            others = {state.duel.king: state.duel.peasant_card, state.duel.peasant: state.duel.king_card}
            yield from (card for duellist, card in others.items() if card and duellist == seat)

    def apply(
        self, state: KingAndPeasantState, seat: int, move: Move, shuffle: Shuffle, last_call: bool
    ) -> tuple[KingAndPeasantState, list[Event]]:
        if state.phase == exchange.PHASE:
            return exchange.give(state, move.cards)
        in_play = state.phase == "play"
        state, events = climbing.apply(state, seat, move) if in_play else duel.apply(state, seat, move, shuffle)
        if state.turn is not None:
            return state, events
        state, gone = self.see_off(state)
        if in_play and (last_call or state.round == (state.options.rounds or LAST_ROUND)):
            return self.stop(state), events + gone
        duel_is_due = in_play and state.options.duels and state.king is not None
        state, following = duel.offer(state) if duel_is_due else self.deal(state, shuffle)
        return state, events + gone + following

    def section(self, state: KingAndPeasantState, seat: int | None) -> KingAndPeasantSection:
        vice_king, vice_peasant = state.vices or (None, None)
        return KingAndPeasantSection(
            king=state.king,
            peasant=state.peasant,
            out=state.out,
            passed=state.passed,
            last_table=state.last_table,
            exchange=None if seat is None else state.exchanges.get(seat),
            sips=state.sips,
            shots=state.shots,
            duel=duel.view(state, seat),
            rank_order=state.ranking.ranks,
            vice_king=vice_king,
            vice_peasant=vice_peasant,
        )
