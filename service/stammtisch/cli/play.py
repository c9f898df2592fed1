import json
import math
from urllib.parse import parse_qsl

import click
from click.core import ParameterSource

from stammtisch.arena import BadContest, Foul
from stammtisch.arena.entrants import entrant
from stammtisch.client import Problem, Stammtisch
from stammtisch.client.links import game_url
from stammtisch.table.access import is_player_key
from stammtisch.terminal import bot as bots
from stammtisch.terminal.away import check_in, is_away
from stammtisch.terminal.person import Person, Quit
from stammtisch.terminal.screen import Screen, harmless
from stammtisch.words import languages


def _language(context: click.Context, parameter: click.Parameter, typed: str) -> str:
    if not (tag := languages.tag_of(typed)):
        raise click.BadParameter(f"Give one of {', '.join(languages.tags())}.")
    return tag


@click.command("play")
@click.argument("url", metavar="GAME_URL")
@click.option("--token", envvar="STAMMTISCH_TOKEN", show_envvar=True, help="The seat's token, or a player's key.")
@click.option("--name", help="Take an open seat under this name, with the link's invite.")
@click.option("--bot", metavar="MODULE:FUNCTION", help="Let this bot play, or random, steady or strong.")
@click.option("--lang", default="en", callback=_language, metavar="|".join(languages.tags()), help="The language.")
@click.pass_context
def command(context: click.Context, url: str, token: str | None, name: str | None, bot: str | None, lang: str) -> None:
    """Play a seat of a game.

    GAME_URL is https://HOST/v1/games/ID, or the link to the game's table. A seat's private link needs no token.

    The exit status is 0 when the game is over or you quit, 1 if the service refuses or the bot fails, and 2 for a bad
    argument.
    """
    try:
        base_url, _, game_id = game_url(url).rpartition("/v1/games/")
        api = Stammtisch(base_url, lang=lang, retry_seconds=5)  # A wrong address should not take a minute to say so.
    except ValueError as fault:
        raise click.BadParameter(str(fault), param_hint="GAME_URL") from None
    link = dict(parse_qsl(url.strip().strip("<>\"'").partition("#")[2]))
    if context.get_parameter_source("token") is not ParameterSource.COMMANDLINE:
        token = link.get("seat", token)
    if token is None and name is None:
        raise click.UsageError("Give your seat's --token, or a --name to take an open seat.")
    game = api.game(game_id, token)
    try:
        ruleset = api.game(game_id).request("GET")["ruleset"]
        screen, player = Screen(lang, ruleset), entrant(bot, ruleset) if bot else None
        api.retry_seconds = math.inf if player else 60  # Nobody is there to start a bot again.
        if name is not None:
            game = game.join(name=name, invite=link.get("invite"))
            if game.token != token:
                screen.welcome(game.token)
        view = game.view()
        if view["you"] is None:
            raise click.UsageError("This token holds no seat. Give a seat's --token, or a --name to take an open seat.")
        if view["seats"][view["you"]]["handed_over"] and not is_player_key(str(game.token).strip()):
            # Whoever gave this token could read the next hand with it.
            game = api.game(game_id, game.request("POST", f"/seats/{view['you']}/token")["token"])
            screen.welcome(game.token)
        if is_away(view):
            check_in(game, view)
        try:
            bots.play(game, screen, player) if player else Person(game, screen).play()
        except (Quit, KeyboardInterrupt):
            screen.farewell()
            return
        screen.standings(game.request("GET", "/standings")["players"])
    except BadContest as fault:
        raise click.BadParameter(str(fault), param_hint="--bot") from None
    except Foul as foul:
        raise click.ClickException(f"{foul}\n{json.dumps(foul.turn.view)}") from None
    except Problem as problem:
        raise click.ClickException(harmless(str(problem))) from None
