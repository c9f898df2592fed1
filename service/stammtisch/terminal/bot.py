"""A bot of the arena plays a seat."""

import json
from collections.abc import Mapping
from copy import deepcopy
from random import Random
from typing import Any, cast

from stammtisch.arena.entrants import Entrant, traceback_of
from stammtisch.arena.playing import Foul, Turn
from stammtisch.client import Game, Problem
from stammtisch.client.types import Move, View
from stammtisch.table.values import plain, shown
from stammtisch.terminal.away import check_in, is_away
from stammtisch.terminal.screen import Screen, harmless

# The turn went by while the bot thought, and the stream brings the next view.
_OVERTAKEN = ("stale_version", "game_not_in_play", "game_paused", "handed_over", "not_your_turn")


def play(game: Game, screen: Screen, bot: Entrant) -> None:
    """Until the game is over. Raises `Foul`."""
    dice = Random()
    for update in game.follow(after=0, on_connection=screen.connection):
        screen.narrate(update["events"])
        if update["view"]["legal_moves"]:
            _move(game, bot, update["view"], dice)
        elif is_away(update["view"]):
            check_in(game, update["view"])


def _move(game: Game, bot: Entrant, view: View, dice: Random) -> None:
    turn = Turn(bot.name, "", dict(view))
    try:
        chosen = bot.move(deepcopy(turn.view), dice)
    except (Exception, SystemExit) as error:
        raise Foul(turn, f"raised an error.\n\n{traceback_of(error)}") from None
    illegal = f"returned {shown(chosen)}, which is no legal move."
    if (move := _postable(chosen, view["version"])) is None:
        raise Foul(turn, f"{illegal} A move is a dict, such as one of the view's `legal_moves`.")
    try:
        game.move(move)
    except Problem as problem:
        if problem.code in _OVERTAKEN:
            return
        if problem.status in (409, 422) and problem.code not in ("game_damaged", "ruleset_missing"):
            raise Foul(turn, f"{illegal} {harmless(str(problem))}") from None
        raise


def _postable(chosen: Any, version: int) -> Move | None:
    """With the view's version, so that a slow bot's move is never made in a later turn."""
    if not isinstance(chosen, Mapping) or plain(chosen.get("version")) not in (None, version):
        return None
    try:
        return cast(Move, json.loads(json.dumps({**chosen, "version": version}, default=plain)))
    except (TypeError, ValueError, RecursionError):
        return None
