"""A round in numbers, and two ways to finish it: quickly by style, or exactly with all cards open."""

from collections.abc import Sequence
from typing import NamedTuple

from ..rules import PLAYERS, TRICKS
from ..rules.tricks import team_of
from .pack import POWERS, SUIT_LED
from .styles import Order, follow_order, lead_order

MAJORITY = TRICKS // 2 + 1


class Position(NamedTuple):
    """The public side of a round. `lead`, `to_beat` and `holder` mean nothing until a card is on the table."""

    turn: int
    tricks: tuple[int, int] = (0, 0)
    place: int = 0
    lead: int = 0
    to_beat: int = 0
    holder: int = 0

    @property
    def winning_team(self) -> int | None:
        return 0 if self.tricks[0] >= MAJORITY else 1 if self.tricks[1] >= MAJORITY else None

    def after(self, card: int) -> "Position":
        turn, tricks, place, lead, to_beat, holder = self
        if not place:
            lead = card
        if POWERS[lead][card] > to_beat:
            to_beat, holder = POWERS[lead][card], turn
        if place < PLAYERS - 1:
            return Position((turn + 1) % PLAYERS, tricks, place + 1, lead, to_beat, holder)
        return Position(holder, (tricks[0], tricks[1] + 1) if team_of(holder) else (tricks[0] + 1, tricks[1]))

    def order(self, style: int) -> Order:
        """How a player of this style, on turn here, ranks the cards."""
        team = team_of(self.turn)
        won, lost = self.tricks[team], self.tricks[1 - team]
        if not self.place:
            return lead_order(style, won, lost)
        ours = team_of(self.holder) == team
        return follow_order(style, SUIT_LED[self.lead], self.to_beat, ours, self.place, won, lost)


def play_out(position: Position, hands: list[list[int]], styles: Sequence[int]) -> int:
    """The team that wins when every seat keeps to its style. It uses up the hands.

    This is `order` and `after` in one loop with no objects made, as nearly all of the bot's time is spent here.
    """
    turn, taken, place, lead, to_beat, holder = position
    tricks = list(taken)
    powers, suit = POWERS[lead], SUIT_LED[lead]
    while tricks[0] < MAJORITY and tricks[1] < MAJORITY:
        if not place:
            hand, team = hands[turn], turn & 1
            lead = min(hand, key=lead_order(styles[turn], tricks[team], tricks[1 - team]))
            hand.remove(lead)
            powers, suit = POWERS[lead], SUIT_LED[lead]
            to_beat, holder, turn, place = powers[lead], turn, (turn + 1) & 3, 1
        while place < PLAYERS:
            hand, team = hands[turn], turn & 1
            order = follow_order(styles[turn], suit, to_beat, holder & 1 == team, place, tricks[team], tricks[1 - team])
            card = min(hand, key=order)
            hand.remove(card)
            if powers[card] > to_beat:
                to_beat, holder = powers[card], turn
            turn = (turn + 1) & 3
            place += 1
        tricks[holder & 1] += 1
        turn, place = holder, 0
    return int(tricks[1] >= MAJORITY)


def solve(position: Position, hands: list[list[int]]) -> int:
    """The team that wins when all four see every card and make no mistake."""
    if (winner := position.winning_team) is not None:
        return winner
    hand, team = hands[position.turn], team_of(position.turn)
    for place in range(len(hand)):
        card = hand.pop(place)
        winner = solve(position.after(card), hands)
        hand.insert(place, card)
        if winner == team:
            return team
    return 1 - team
