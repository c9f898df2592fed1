import json
import os
import signal
import sys
from math import inf
from time import monotonic

import click

from stammtisch.arena import BadContest, Contest, Foul, Standing, run
from stammtisch.arena.running import MOVE_SECONDS
from stammtisch.bots import stand_in
from stammtisch.rules import RULESETS
from stammtisch.rules.options import OptionValues

ROUNDS, SECONDS = 2000, 45
_POSITIVE = click.FloatRange(0, min_open=True)


@click.command("arena", epilog=f"RULESET is a game's id: {', '.join(RULESETS)}.")
@click.argument("ruleset", metavar="RULESET", type=click.Choice(list(RULESETS), case_sensitive=False))
@click.option("--bot", required=True, metavar="BOT", help="module:function, or random, steady or strong.")
@click.option("--opponent", "--against", metavar="BOT", help="For the other seats.  [default: steady, or else random]")
@click.option("--players", type=int, help="The seats at the table.  [default: 4, or the nearest]")
@click.option("--preset", metavar="ID", help="A preset of house rules.")
@click.option(
    "--option", "--options", "-o", "typed", multiple=True, metavar="NAME=VALUE", help="A house rule. Repeat it."
)
@click.option("--rounds", type=click.IntRange(1), help=f"Rounds to play.  [default: {ROUNDS}]")
@click.option("--seconds", type=_POSITIVE, help=f"Stop after so long.  [default: {SECONDS}, or never with --rounds]")
@click.option("--move-seconds", type=_POSITIVE, default=MOVE_SECONDS, show_default=True, help="The limit for a move.")
@click.option("--seed", default="1", show_default=True, help="Picks the deals and the dice.")
@click.option("--processes", type=click.IntRange(1, 256), help="Changes no result.  [default: one for each core]")
def command(
    ruleset: str,
    bot: str,
    opponent: str | None,
    players: int | None,
    preset: str | None,
    typed: tuple[str, ...],
    rounds: int | None,
    seconds: float | None,
    move_seconds: float,
    seed: str,
    processes: int | None,
) -> None:
    """Play a bot against others, and print how often it wins.

    A bot is a function, in a module in the current folder, from the API's view to a move, both as dicts. Each deal is
    played from every seat. A game has one round, unless a house rule, such as `rounds`, says more.

    The exit status is 1 if a bot raises, hangs or makes no legal move, and 2 if the contest cannot be held.
    """
    options = _preset(ruleset, preset)
    for text in typed:
        options |= _options(ruleset, text)
    opponent = stand_in(ruleset) if opponent is None else opponent.strip()
    players = RULESETS[ruleset].usual_players if players is None else players
    contest = Contest(ruleset, bot.strip(), opponent, players, options, seed)
    wanted, seconds = rounds or ROUNDS, seconds or (inf if rounds else SECONDS)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _Progress(wanted) as progress:
            standing = run(contest, wanted, processes or _cores(), seconds, move_seconds, progress.show)
    except BadContest as fault:
        raise click.UsageError(str(fault)) from None
    except Foul as foul:
        view = json.dumps(foul.turn.view, ensure_ascii=False)
        place = f"seat {foul.turn.view['you']} of the table with the seed {foul.turn.seed!r}"
        raise click.ClickException(f"{foul}\n\nIt had this view, in {place}:\n{view}") from None
    if not standing.deals:
        won, played = sum(game.wins for game in standing.unfinished), sum(game.rounds for game in standing.unfinished)
        if not played:
            raise click.ClickException(f"No game was finished in {seconds:g} seconds. Allow more with --seconds.")
        click.echo(
            f"{contest.bot} won {won} of {played} round{'' if played == 1 else 's'} in {seconds:g} seconds. A "
            "percentage needs a deal played from every seat: allow more with --seconds."
        )
        return
    _report(contest, standing)
    if standing.rounds < wanted:
        click.echo(f"Time was up after {seconds:g} seconds. --rounds {standing.rounds} gives this result again.")


def _preset(ruleset: str, id: str | None) -> OptionValues:
    presets = {preset.id: preset.options for preset in RULESETS[ruleset].presets}
    if id is not None and id.lower() not in presets:
        raise click.BadParameter(
            f"{ruleset} has {', '.join(presets) or 'no presets'}, and no {id!r}.", param_hint="--preset"
        )
    return dict(presets[id.lower()]) if id else {}


def _options(ruleset: str, text: str) -> OptionValues:
    """From NAME=VALUE, several of those with commas, or a JSON object. The table checks what they say."""
    kinds = {"boolean": click.BOOL, "integer": click.INT}
    types = {option.name: kinds.get(option.type, click.STRING) for option in RULESETS[ruleset].options}
    options: OptionValues = {}
    try:
        if text.lstrip().startswith("{"):
            return {name: value for name, value in json.loads(text).items() if value is not None}
        for pair in text.split(","):
            name, equals, value = (part.strip().lower() for part in pair.partition("="))
            if not equals:
                raise ValueError("Write NAME=VALUE, such as exchange=1.")
            name = name.replace("-", "_")
            options[name] = types.get(name, click.STRING).convert(value, None, None)
    except RecursionError:
        raise click.BadParameter(f"{text[:40]}...: It is nested too deeply.", param_hint="--option") from None
    except (ValueError, click.BadParameter) as fault:
        raise click.BadParameter(f"{text}: {fault}", param_hint="--option") from None
    return options


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _report(contest: Contest, standing: Standing) -> None:
    wins, points, deals = standing.wins, standing.points, len(standing.deals)
    low, high = max(wins.mean - wins.margin, 0), min(wins.mean + wins.margin, 1)
    click.echo(
        f"{contest.bot} won {wins.mean:.1%} ± {wins.margin:.1%} of {standing.rounds} rounds against "
        f"{contest.opponent}. Chance is {standing.chance:.1%}.\n"
        f"The 95% interval is {low:.1%} to {high:.1%}, from {deals} deal{'' if deals == 1 else 's'} played from "
        f"every seat.\nIt scored {points.mean:.2f} ± {points.margin:.2f} points a round, and took "
        f"{standing.milliseconds[0]:.2f} ms of CPU a decision."
    )


class _Progress:
    """One line on a terminal, written over. Elsewhere, a line every few seconds."""

    def __init__(self, wanted: int) -> None:
        self._wanted, self._live, self._next = wanted, sys.stderr.isatty(), 0.0

    def __enter__(self) -> "_Progress":
        return self

    def __exit__(self, *raised: object) -> None:
        if self._live:
            click.echo("\r\x1b[K", err=True, nl=False)

    def show(self, standing: Standing) -> None:
        if monotonic() >= self._next:
            self._next = monotonic() + (0.2 if self._live else 5)
            line = f"{standing.rounds} of {self._wanted} rounds"
            click.echo(f"\r{line}" if self._live else line, err=True, nl=not self._live)
