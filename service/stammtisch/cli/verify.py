import re

import click

from stammtisch.verify import verify
from stammtisch.verify.faults import CannotVerify, Difference
from stammtisch.verify.fetching import Source

DIFFERS, CANNOT_VERIFY = 1, 2


def _hex(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    commitment = "".join(typed.split()).strip("\"'").lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]{64}", commitment):
        raise click.BadParameter("A commitment is 64 hexadecimal digits.")
    return commitment


@click.command("verify")
@click.argument("game_url")
@click.option("--commitment", metavar="HEX", callback=_hex, help="The commitment that you noted before the deal.")
@click.option("--entropy", metavar="TEXT", multiple=True, help="Each string that you noted or sent, in their order.")
def command(game_url: str, commitment: str | None, entropy: tuple[str, ...]) -> None:
    """Check that a finished game was dealt and refereed fairly.

    GAME_URL is https://HOST/v1/games/ID, or the link to the game's table. It needs no token.

    The exit status is 0 if all holds, 1 if something differs, and 2 if the game cannot be checked.
    """
    try:
        click.echo("\n".join(verify(Source(game_url), commitment, entropy)))
    except Difference as difference:
        click.echo(f"Not verified. {difference}")
        raise SystemExit(DIFFERS) from None
    except CannotVerify as obstacle:
        click.echo(f"Cannot verify. {obstacle}", err=True)
        raise SystemExit(CANNOT_VERIFY) from None
