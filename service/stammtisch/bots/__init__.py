"""Computer players: a seat's view in, a legal move out. All chance comes from the dice they are handed."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, overload

from stammtisch.bots import karnoeffel, king_and_peasant
from stammtisch.bots.json_views import postable, view_from
from stammtisch.rules.karnoeffel import Karnoeffel
from stammtisch.rules.king_and_peasant import KingAndPeasant
from stammtisch.rules.moves import Move
from stammtisch.rules.state import View

Bot = Callable[[View[Any], Random], Move]

LEVELS = ("random", "steady", "strong")

BOTS: dict[str, dict[str, Bot]] = {
    KingAndPeasant.id: {"steady": king_and_peasant.play_steady, "strong": king_and_peasant.play_strong},
    Karnoeffel.id: {"steady": karnoeffel.play_steady, "strong": karnoeffel.play_strong},
}
# The games in which `strong` searches, and the work of a full search.
_SEARCHES: dict[str, tuple[Callable[[View[Any], Random, int], Move], int]] = {
    KingAndPeasant.id: (king_and_peasant.play_strong, king_and_peasant.strong.WORK),
    Karnoeffel.id: (karnoeffel.play_strong, karnoeffel.strong.WORK),
}
# Moves of which `legal_moves` lists only one, though there is a choice.
_ONE_OF_MANY = ("give",)
LEAST_EFFORT = 0.01  # This share of a search takes a millisecond or two, and still beats `steady`.


def play_random(view: View[Any], dice: Random) -> Move:
    return dice.choice(view.legal_moves)


@overload
def choose(level: str, ruleset: str, view: View[Any], dice: Random) -> Move: ...
@overload
def choose(level: str, ruleset: str, view: Mapping[str, Any], dice: Random) -> dict[str, Any]: ...
def choose(level: str, ruleset: str, view: View[Any] | Mapping[str, Any], dice: Random) -> Move | dict[str, Any]:
    """A legal move for the seat on turn. A ruleset with no bot of that level is played at random.

    The rules' `View` gets a `Move`. The API's view, as a dict, gets a dict that can be posted as it is.
    """
    if level not in LEVELS:
        raise ValueError(f"No bot is called {level!r}. The levels are {', '.join(LEVELS)}.")
    if isinstance(view, Mapping):
        return postable(choose(level, ruleset, view_from(ruleset, view), dice), view)
    if not view.legal_moves:
        raise ValueError("The seat is not on turn.")
    if len(view.legal_moves) == 1 and view.legal_moves[0].type not in _ONE_OF_MANY:
        return view.legal_moves[0]
    return BOTS.get(ruleset, {}).get(level, play_random)(view, dice)


def searches(level: str | None, ruleset: str) -> bool:
    """Whether this bot takes long over a choice."""
    return level == "strong" and ruleset in _SEARCHES


def hurry(ruleset: str, view: View[Any], dice: Random, effort: float) -> Move:
    """The move of `strong` with only this share of its work, in a game where it `searches`."""
    search, work = _SEARCHES[ruleset]
    return search(view, dice, round(work * max(effort, LEAST_EFFORT)))
