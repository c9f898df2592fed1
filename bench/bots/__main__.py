"""How well the bots play: the arena's results, as a Markdown table with 95% intervals."""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

from bench.bots import opponents
from bench.bots.best_reply import best_reply
from bench.bots.duels import KING, PEASANT, duellist, duels
from stammtisch.arena import Contest, Standing, run
from stammtisch.bots import LEVELS
from stammtisch.rules import RULESETS

HEADINGS = ("game", "bot", "against", "rounds", "wins", "chance", "points a round", "CPU ms a decision: mean, p99")
CLIMBING, KARNOEFFEL, DUEL, BEST_REPLY = "king_and_peasant", "karnoeffel", "duel", "best_reply"
# A preset is played in whole games, so that four rounds in five have titles, an exchange and a titled leader.
PRESETS = {preset.id: preset.options | {"rounds": 5} for preset in RULESETS[CLIMBING].presets}


class Row(NamedTuple):
    game: str
    bot: str
    opponent: str
    share: float = 1  # of the rounds asked for

    @property
    def name(self) -> str:
        return f"{self.game}/{self.bot}/{self.opponent}"


ROWS = (
    Row(CLIMBING, "strong", "lowest_rank"),
    Row(CLIMBING, "strong", "steady", 0.5),
    Row(CLIMBING, "strong", "hoarder", 0.5),
    Row(CLIMBING, "hurried", "steady"),
    Row(CLIMBING, "steady", "random"),
    *(Row(preset, "strong", "steady", 0.5) for preset in PRESETS),
    Row(KARNOEFFEL, "strong", "cheapest_trick"),
    Row(KARNOEFFEL, "strong", "steady", 0.5),
    Row(KARNOEFFEL, "strong", "lurker", 0.5),
    Row(KARNOEFFEL, "hurried", "steady"),
    Row(KARNOEFFEL, "steady", "random"),
    Row(DUEL, "strong", "random"),
    Row(DUEL, "strong", "steady"),
    Row(DUEL, "steady", "random"),
    Row(DUEL, BEST_REPLY, "strong"),
)


def measure(row: Row, rounds: int, seed: str, processes: int) -> Standing:
    if row.game == DUEL:
        return duels(row.bot, row.opponent, rounds, seed)
    bot, opponent = (name if name in LEVELS else f"{opponents.__name__}:{name}" for name in (row.bot, row.opponent))
    ruleset = CLIMBING if row.game in PRESETS else row.game
    contest = Contest(ruleset, bot, opponent, options=PRESETS.get(row.game, {}), seed=seed)
    return run(contest, rounds, processes, move_seconds=60)


def cells(row: Row, rounds: int, seed: str, processes: int) -> tuple[str, ...]:
    if row.bot == BEST_REPLY:
        share = max(best_reply(duellist(row.opponent), seat, {}) for seat in (KING, PEASANT))
        return (*row[:3], "exact", f"{float(share):.2%}", "50%", "", "")
    standing = measure(row, max(1, round(rounds * row.share)), seed, processes)
    return (
        *row[:3],
        str(standing.rounds),
        "{:.1%} ± {:.1%}".format(*standing.wins),
        f"{standing.chance:.0%}",
        "" if row.game in (KARNOEFFEL, DUEL) else "{:.2f} ± {:.2f}".format(*standing.points),
        "" if row.game == DUEL else "{:.2f}, {:.2f}".format(*standing.milliseconds),
    )


def show(line: Sequence[str]) -> None:
    print(f"| {' | '.join(line)} |", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    names = ", ".join(row.name for row in ROWS)
    parser = argparse.ArgumentParser(prog="python -m bench.bots", description=__doc__)
    parser.add_argument("--only", action="append", metavar="TEXT", help=f"only rows with this in their name: {names}")
    parser.add_argument("--rounds", type=int, default=2000, help="rounds for a main row (default: %(default)s)")
    parser.add_argument("--seed", default="1", help="picks the deals and the dice (default: %(default)s)")
    parser.add_argument("--processes", type=int, default=1, help="changes no result but the CPU time (default: 1)")
    flags = parser.parse_args(arguments)
    if flags.rounds < 1 or flags.processes < 1:
        parser.error("--rounds and --processes must be 1 or more")
    wanted = [row for row in ROWS if any(text.replace("-", "_") in row.name for text in flags.only or [""])]
    if not wanted:
        parser.error(f"--only matches none of {names}")

    show(HEADINGS)
    show(["---"] * len(HEADINGS))
    for row in wanted:
        show(cells(row, flags.rounds, flags.seed, flags.processes))


if __name__ == "__main__":
    main()
