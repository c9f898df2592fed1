"""A clock can mark a seat away. If it is the only person's, the table then stands still until it checks in."""

from stammtisch.client import Game, Problem
from stammtisch.client.types import View


def is_away(view: View) -> bool:
    return view["status"] != "finished" and view["you"] is not None and view["seats"][view["you"]]["away"]


def check_in(game: Game, view: View) -> None:
    try:
        game.request("PATCH", f"/seats/{view['you']}", body={"away": False})
    except Problem as problem:
        if problem.code != "game_not_in_play":  # It has ended meanwhile.
            raise
