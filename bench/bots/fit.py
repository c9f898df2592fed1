"""Teaches the practised player of King and Peasant by playing, and prints what it learnt as a module.

    python -m bench.bots.fit > practice.new
    mv practice.new service/stammtisch/rulesets/king_and_peasant/bots/practice.py

Each deal is played several times with some chance in the choices. What the better playings chose gains weight, and
what the worse chose loses it (REINFORCE, with AdaGrad steps). Tables, house rules and company vary.
"""

import argparse
from itertools import count
from math import exp, sqrt
from random import Random
from statistics import fmean

from stammtisch.rules.cards import DECK
from stammtisch.rulesets.king_and_peasant.bots.network import LANE, MIDDLE, ONES, UNITS, packed, rating, unpacked
from stammtisch.rulesets.king_and_peasant.bots.playout import EAGER, PRACTISED, THRIFTY, Position, play_out
from stammtisch.rulesets.king_and_peasant.bots.practised import House, Judge
from stammtisch.rulesets.king_and_peasant.bots.strong import worth
from stammtisch.rulesets.king_and_peasant.bots.tally import ACES, NO_SET, Set, tally

# Players and decks.
TABLES = ((4, 1),) * 24 + ((3, 1), (3, 1), (5, 1), (5, 1), (6, 2), (8, 2))
PLAYINGS = 16
STEP = 0.35
# Weights are whole numbers, and this many make 1: while learning, and as printed.
FINE, COARSE = 1 << 20, 32
ROOT = 1 << 10  # Of FINE. A pull and a step are each counted in these.
# A rating that is 1 higher makes a move e**(1/2) times as likely.
HEAT = 2 * FINE
EVEN_UNITS = packed((1, 0) * (UNITS // 2))

Rows = tuple[int, ...]
# The rows of a position, and for each move its rows, its units and how much more it was chosen than expected.
Choice = tuple[Rows, list[tuple[Rows, int, float]]]


class Learner:
    def __init__(self, same_count: bool, dice: Random) -> None:
        self.dice, self.same_count = dice, same_count
        numbers = count()
        self.judge = Judge(zip(numbers), House())
        self.judges: dict[House, Judge[Rows]] = {}
        self.rows = [packed(dice.randint(-FINE // 7, FINE // 7) for _ in range(UNITS)) for _ in range(next(numbers))]
        self.squares = [1.0] * len(self.rows)
        self.choices: list[Choice] = []

    def think(self, *seen: int) -> Set:
        position, moves = self.judge.weigh(*seen)
        if len(moves) == 1:
            return moves[0][1]
        row = self.rows.__getitem__
        base = sum(map(row, position), MIDDLE)
        units = [sum(map(row, rows), base) for rows, _ in moves]
        ratings = list(map(rating, units))
        best = max(ratings)
        odds = [exp((rated - best) / HEAT) for rated in ratings]
        total, chosen = sum(odds), 0
        luck = self.dice.random() * total
        while (luck := luck - odds[chosen]) > 0 and chosen < len(odds) - 1:
            chosen += 1
        if odds[chosen] < 0.995 * total:  # A choice that was never in doubt teaches nothing.
            pulls = [(moves[n][0], units[n], (n == chosen) - odd / total) for n, odd in enumerate(odds)]
            self.choices.append((position, pulls))
        return moves[chosen][1]

    def learn_from_a_deal(self) -> None:
        dice = self.dice
        players, decks = dice.choice(TABLES)
        rare = 0.5 if self.same_count else 0.1
        house = House(self.same_count, dice.random() < 0.1, dice.random() < rare, dice.random() < rare)
        if house not in self.judges:
            self.judges[house] = Judge(zip(count()), house)
        self.judge = self.judges[house]
        cards = dice.sample(DECK * decks, len(DECK) * decks)
        hands = [cards[seat::players] for seat in range(players)]
        styles = [PRACTISED, *dice.choices((EAGER, THRIFTY), k=players - 1)]
        # Nobody holds eight aces, so the passes awaited pick who leads.
        start = Position(0, tuple(map(len, hands)), ACES, 8, dice.randint(1, players), house)
        tallies, playings = list(map(tally, hands)), []
        for _ in range(PLAYINGS):
            self.choices = []
            points, _ = play_out(start, NO_SET, tallies.copy(), styles, learner=self.think)
            playings.append((worth(points, players), self.choices))
        usual = fmean(score for score, _ in playings)
        for score, choices in playings:
            for choice in choices if abs(score - usual) > 1e-9 else ():
                self.learn(choice, score - usual)

    def learn(self, choice: Choice, gain: float) -> None:
        position, moves = choice
        slopes, squares = 0, 0.0
        for rows, units, pull in moves:
            if whole := round(gain * pull * ROOT):
                firing = units >> LANE - 1 & ONES
                slope, square = (2 * (firing & EVEN_UNITS) - firing) * whole, (gain * pull) ** 2
                self.nudge(rows, slope, square)
                slopes, squares = slopes + slope, squares + square
        if slopes:
            self.nudge(position, slopes, squares)

    def nudge(self, numbers: Rows, slope: int, square: float) -> None:
        rows, squares = self.rows, self.squares
        for number in numbers:
            squares[number] += square
            rows[number] += slope * (int(STEP * ROOT / sqrt(squares[number])) or 1)

    def table(self) -> str:
        return "\n".join(" ".join(str(round(w * COARSE / FINE)) for w in unpacked(row)) for row in self.rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.bots.fit", description=__doc__)
    parser.add_argument("--deals", type=int, default=500_000, help="deals to learn from (default: %(default)s)")
    deals = parser.parse_args().deals
    print('"""What the practised player has learnt. Written by `python -m bench.bots.fit`.\n')
    print('There is a network for each rule of `count`, with a line for each row that `practised.Judge` takes.\n"""')
    for name, same_count, share in (("AT_LEAST", False, 0.8), ("SAME_COUNT", True, 0.2)):
        learner = Learner(same_count, Random(1))
        for _ in range(round(deals * share)):
            learner.learn_from_a_deal()
        print(f'\n{name} = """\n{learner.table()}\n"""', flush=True)


if __name__ == "__main__":
    main()
