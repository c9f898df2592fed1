import click

from stammtisch.check import Broken, check
from stammtisch.check.searching import GAMES
from stammtisch.rules import RULESETS


@click.command("check", epilog=f"RULESET is a game's id: {', '.join(RULESETS)}.")
@click.argument("ruleset", metavar="RULESET", type=click.Choice(list(RULESETS), case_sensitive=False))
@click.option("--games", type=click.IntRange(1), default=GAMES, show_default=True, help="Random games to play.")
def command(ruleset: str, games: int) -> None:
    """Check that an installed ruleset keeps to what the service relies on.

    Each rule that it breaks comes with the shortest play found that shows it. The exit status is then 1.
    """
    try:
        click.echo(check(ruleset, games))
    except Broken as broken:
        click.echo(broken)
        raise SystemExit(1) from None
