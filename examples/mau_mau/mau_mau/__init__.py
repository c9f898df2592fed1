"""Mau-Mau: follow suit or rank, and be the first to shed your cards."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import (
    DECK,
    JOKER,
    RANK,
    SUITS,
    Arg,
    Cards,
    CardValue,
    Event,
    IllegalMove,
    Move,
    Moved,
    Option,
    Passed,
    Played,
    Result,
    Ruleset,
    Secret,
    Shuffle,
    State,
    TypedEvent,
    about,
    not_held,
    put_down,
    with_item,
)

SKAT_PACK = tuple(card for card in DECK if RANK[card] >= 7)
POINTS = {"7": 7, "8": 8, "9": 9, "10": 10, "J": 20, "Q": 3, "K": 4, "A": 11, JOKER: 30}


def rank(card: str) -> str:
    return card if card == JOKER else card[:-1]


class TurnedUp(TypedEvent, frozen=True):
    """The first card of the discard pile was turned up. It has no power."""

    type = "turned_up"
    card: Annotated[CardValue, about("The card.")]


class Drew(Moved, frozen=True, kw_only=True):
    """A seat drew from the stock."""

    type = "drew"
    count: Annotated[int, about("How many cards.")]
    drawn: Annotated[Secret[Cards], about("The cards, if you drew them.")]
    reshuffled: Annotated[bool, about("Whether the discard pile was shuffled into the stock first.")]


class Skipped(TypedEvent, frozen=True):
    """An 8 made a seat miss its turn."""

    type = "skipped"
    seat: int


class Options(Struct, frozen=True):
    rounds: int
    pass_on_sevens: bool


class MauMauState(State, frozen=True, kw_only=True):
    options: Options
    stock: Cards = ()
    pile: Cards = ()  # with its top card last
    wish: str | None = None
    owed: int = 0
    has_drawn: bool = False
    reshuffles: int = 0


class Section(Struct, frozen=True):
    """The middle of a Mau-Mau table."""

    top_card: Annotated[CardValue | None, about("The top card of the discard pile.")]
    wished_suit: Annotated[str | None, about("The suit that its jack has wished for.")]
    cards_to_draw: Annotated[int | None, about("What 7s have made the seat on turn owe.")]
    stock: Annotated[int, about("How many cards the stock has.")]


Step = tuple[MauMauState, list[Event]]


class MauMau(Ruleset[MauMauState, Section]):
    id = "mau_mau"
    title = "Mau-Mau"
    description = "Follow suit or rank, or draw: the first to shed all their cards wins the round."
    how_to_play = (
        "Play a card of the top card's suit or rank. If you cannot or will not, draw one, and then play or pass.",
        "A 7 makes the next player draw two cards and miss their turn. An 8 makes them miss their turn.",
        "A jack goes on anything but a jack, and wishes for a suit. A joker goes on anything, and anything goes on it.",
        "The first player out scores the cards that the others hold: 30 for a joker, 20 for a jack, 11 for an ace, "
        "4 for a king, 3 for a queen, and the rest by their number.",
    )
    min_players, max_players = 2, 5
    options = (
        Option("rounds", "integer", "The rounds in a game.", 3, 1, 100),
        Option("pass_on_sevens", "boolean", "Whether another 7 passes the cards to draw on, with two more.", True),
    )
    cards = (*SKAT_PACK, JOKER)
    hand_size = 5
    moves = {"play": Played, "draw": Drew, "pass": Passed}
    args = {"play": (Arg("suit", "The suit that you wish for.", SUITS),)}
    events = (TurnedUp, Skipped)
    refusals = {
        "one_card": "A play has more than one card.",
        "does_not_fit": "The card may not go on the top card.",
        "must_draw": "A 7 has not been answered.",
        "wrong_wish": "A jack lacks its `suit`, or another card has one.",
        "cannot_draw": "The mover has drawn already, or no card is left.",
    }
    state_type = MauMauState
    section_type = Section

    def pack(self, state: MauMauState) -> Cards:
        return (*SKAT_PACK, JOKER, JOKER)

    def deal(self, state: MauMauState, shuffle: Shuffle) -> Step:
        state, dealt, rest = self.deal_hands(state, shuffle)
        state = replace(state, pile=rest[:1], stock=rest[1:], wish=None, owed=0, has_drawn=False, reshuffles=0)
        return state, [dealt, TurnedUp(rest[0]).as_event()]

    def candidates(self, state: MauMauState, seat: int) -> Iterator[Move]:
        for card in dict.fromkeys(state.hands[seat]):
            for args in [{"suit": suit} for suit in SUITS] if rank(card) == "J" else [{}]:
                yield Move("play", (card,), args)
        yield from (Move("draw"), Move("pass"))

    def objection(self, state: MauMauState, seat: int, move: Move) -> IllegalMove | None:
        may_draw = not state.has_drawn and bool(state.stock or state.pile[:-1])
        if move.type == "draw":
            return None if may_draw else IllegalMove("cannot_draw", "You cannot draw now.")
        if move.type == "pass":
            if may_draw:
                return IllegalMove("cannot_pass", "Play or draw first.")
            # With nothing to draw, passing at will could go round for ever.
            if not state.has_drawn and not all(misfit(state, card) for card in state.hands[seat]):
                return IllegalMove("cannot_pass", "No card is left to draw, so you must play.")
            return None
        if len(move.cards) > 1:
            return IllegalMove("one_card", "Play one card at a time.")
        if fault := not_held(state.hands[seat], move.cards) or misfit(state, move.cards[0]):
            return fault
        if ("suit" in move.args) != (rank(move.cards[0]) == "J"):
            return IllegalMove("wrong_wish", "A jack wishes for a suit, and no other card does.")
        return None

    def apply(self, state: MauMauState, seat: int, move: Move, shuffle: Shuffle, last_call: bool) -> Step:
        following = (seat + 1) % state.players
        if move.type == "draw":
            return self._draw(state, seat, shuffle)
        if move.type == "pass":
            return replace(state, turn=following, has_drawn=False, owed=0), []

        [card] = move.cards
        owed = state.owed + 2 if rank(card) == "7" else 0
        state = put_down(replace(state, table=()), seat, move.cards)
        state = replace(state, pile=(*state.pile, card), wish=move.args.get("suit"), owed=owed, has_drawn=False)
        if not state.hands[seat]:
            won = sum(POINTS[rank(held)] for hand in state.hands for held in hand)
            result = Result(state.round, (seat,), with_item((0,) * state.players, seat, won))
            return self.end_round(state, result, shuffle, last_call or state.round == state.options.rounds)
        if rank(card) == "8":
            return replace(state, turn=(following + 1) % state.players), [Skipped(following).as_event()]
        return replace(state, turn=following), []

    def _draw(self, state: MauMauState, seat: int, shuffle: Shuffle) -> Step:
        count = state.owed or 1
        if reshuffled := len(state.stock) < count and len(state.pile) > 1:
            under = shuffle(f"stock/{state.round}/{state.reshuffles}", state.pile[:-1])
            state = replace(state, stock=state.stock + under, pile=state.pile[-1:], reshuffles=state.reshuffles + 1)
        drawn = state.stock[:count]
        hands = with_item(state.hands, seat, self.in_order(state.hands[seat] + drawn))
        turn = (seat + 1) % state.players if state.owed else seat
        state = replace(state, hands=hands, stock=state.stock[count:], turn=turn, has_drawn=not state.owed, owed=0)
        return state, [Drew(seat=seat, count=len(drawn), drawn=Secret({seat: drawn}), reshuffled=reshuffled).as_event()]

    def section(self, state: MauMauState, seat: int | None) -> Section:
        return Section(state.pile[-1] if state.pile else None, state.wish, state.owed or None, len(state.stock))

    def may_see(self, state: MauMauState, seat: int | None) -> Cards:
        return state.pile[-1:]


def misfit(state: MauMauState, card: str) -> IllegalMove | None:
    top = state.pile[-1]
    if state.owed:
        passes_on = rank(card) == "7" and state.options.pass_on_sevens
        return None if passes_on else IllegalMove("must_draw", "Draw your {count} cards.", count=state.owed)
    if JOKER in (card, top):
        return None
    if rank(card) == "J":
        return IllegalMove("does_not_fit", "A jack does not go on a jack.") if rank(top) == "J" else None
    if state.wish:
        wished = card[-1] == state.wish
        return None if wished else IllegalMove("does_not_fit", "The wish is for {suit:suit}.", suit=state.wish)
    if card[-1] == top[-1] or rank(card) == rank(top):
        return None
    return IllegalMove("does_not_fit", "Follow the suit or the rank of {card:name}.", card=top)
