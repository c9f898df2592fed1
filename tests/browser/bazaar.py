"""Bazaar: a package's game with cards of its own, every kind of arg, and no sentences, bots or page.

Each seat bids once, and then gives its cards away one by one.
"""

# ruff: noqa: RUF012

from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import Arg, Cards, IllegalMove, Move, Moved, MovedCards, Result, Ruleset, State, put_down


class Bid(Moved, frozen=True):
    """A seat made its bid."""

    type = "bid"


class Offered(MovedCards, frozen=True):
    """A seat offered a card."""

    type = "offered"


class Section(Struct, frozen=True):
    """What lies about."""

    market_cards: Cards
    trump_suit: str
    first_seat: int
    played_by_seat: tuple[int, ...]
    price: str
    grade: str


class Bazaar(Ruleset[State, Section]):
    id = "bazaar"
    title = "Bazaar"
    description = "Bid, and offer your cards."
    min_players, max_players = 3, 3
    cards = ("RED_7", "BLUE_SKIP", "EXCUSE", "7", "104", "CUPS_KNIGHT", "WILD_DRAW_FOUR", "11H", "GREEN_12")
    hand_size = 3
    phases = ("bidding", "offering")
    moves = {"bid": Bid, "offer": Offered}
    args = {
        "bid": (Arg("amount", "What you bid.", range(121)), Arg("blind", "Whether it counts double.", (False, True))),
        "offer": (Arg("to_seat", "Who may have it.", range(3)),),
    }
    section_type = Section

    def candidates(self, state, seat):
        if state.phase == "bidding":
            bids = [(amount, blind) for amount in range(121) for blind in (False, True) if amount < 100 or not blind]
            return [Move("bid", (), {"amount": amount, "blind": blind}) for amount, blind in bids]
        return [Move("offer", (card,), {"to_seat": to}) for card in state.hands[seat] for to in range(3) if to != seat]

    def objection(self, state, seat, move):
        return None if move in self.candidates(state, seat) else IllegalMove("wrong_phase", "Not now.")

    def apply(self, state, seat, move, shuffle, last_call):
        state = replace(state, turn=(seat + 1) % 3)
        if move.type == "bid":
            return replace(state, phase="offering" if seat == state.dealer else "bidding"), []
        state = put_down(replace(state, table=()), seat, move.cards)
        if any(state.hands):
            return state, []
        return self.end_round(state, Result(state.round, (seat,), (0, 0, 0)), shuffle, True)

    def section(self, state, seat):
        return Section(("GREEN_12", "11H"), "H", 1, tuple(map(len, state.played)), "104", "C")
