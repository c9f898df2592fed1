"""What holds the strong bot back: the same search seeing all the cards, or thinking ten times as long."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack
from random import Random
from typing import Any
from unittest.mock import patch

from bench.bots import opponents
from bench.bots.__main__ import CLIMBING, KARNOEFFEL, show
from stammtisch import Table, bots
from stammtisch.arena import Contest, Standing
from stammtisch.arena.entrants import Entrant, entrant
from stammtisch.arena.playing import play
from stammtisch.arena.standing import estimate
from stammtisch.rulesets.karnoeffel.bots import guessing as karnoeffel
from stammtisch.rulesets.karnoeffel.bots.pack import NUMBER
from stammtisch.rulesets.king_and_peasant.bots import guessing as climbing
from stammtisch.rulesets.king_and_peasant.bots.tally import tally

PLAIN = {CLIMBING: "lowest_rank", KARNOEFFEL: "cheapest_trick"}
# Whether it sees all the cards, and its work.
SEARCHES = {"as it is": (False, 1), "seeing all the cards": (True, 1), "ten times the thinking": (False, 10)}


def searcher(table: Table, sees_all: bool, effort: float) -> Entrant:
    def move(view: dict[str, Any], dice: Random) -> dict[str, Any]:
        ruleset = view["ruleset"]
        if len(view["legal_moves"]) == 1:
            return view["legal_moves"][0]
        with ExitStack() as stack:
            if sees_all:
                stack.enter_context(open_cards(table, view))
            return bots.hurry(ruleset, view, dice, effort)

    return Entrant("strong", move)


def open_cards(table: Table, view: dict[str, Any]) -> Any:
    """Makes every guess the truth. How the others play stays a guess."""
    hands = [table.view(seat)["hand"] for seat in range(len(view["seats"]))]
    if view["ruleset"] == CLIMBING:
        return patch.object(climbing.Guesser, "guess", lambda self: list(map(tally, hands)))
    number, guess = NUMBER[view[KARNOEFFEL]["trump"]], karnoeffel.Guesser.guess
    numbered = [[number[card] for card in hand] for hand in hands]
    return patch.object(karnoeffel.Guesser, "guess", lambda self, dice: (numbered, guess(self, dice)[1]))


def measure(contest: Contest, rounds: int, sees_all: bool, effort: float) -> Standing:
    standing, opponent = Standing(contest.sides), entrant(contest.opponent, contest.ruleset)
    while standing.rounds < rounds:
        table = contest.table(standing.games)
        standing.add(play(contest, standing.games, table, searcher(table, sees_all, effort), opponent))
    return standing


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.bots.ceiling", description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000, help="rounds for each row (default: %(default)s)")
    parser.add_argument("--seed", default="1", help="picks the deals and the dice (default: %(default)s)")
    parser.add_argument("--only", choices=list(PLAIN), help="one game")
    flags = parser.parse_args(arguments)
    if flags.rounds < 1:
        parser.error("--rounds must be 1 or more")
    show(("game", "the search", "rounds", "wins", "gain on the same deals", "CPU ms a decision"))
    show(["---"] * 6)
    for ruleset in [flags.only] if flags.only else PLAIN:
        contest = Contest(ruleset, "strong", f"{opponents.__name__}:{PLAIN[ruleset]}", seed=flags.seed)
        usual: list[int] = []
        for name, search in SEARCHES.items():
            standing = measure(contest, flags.rounds, *search)
            wins = [sum(game.wins for game in deal) for deal in standing.deals]
            gains = [(now - then, contest.sides) for now, then in zip(wins, usual, strict=False)]
            gain = "{:+.1%} ± {:.1%}".format(*estimate(gains)) if usual else ""
            share, cpu = "{:.1%} ± {:.1%}".format(*standing.wins), f"{standing.milliseconds[0]:.0f}"
            show((ruleset, name, str(standing.rounds), share, gain, cpu))
            usual = usual or wins


if __name__ == "__main__":
    main()
