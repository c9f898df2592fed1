"""Computer players: a seat's view in, a legal move out. All chance comes from the dice they are handed."""

from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from typing import Any, cast, overload

from msgspec import Struct

from stammtisch.bots.json_views import Json, postable, view_from
from stammtisch.rules import RULESETS
from stammtisch.rules.moves import Move
from stammtisch.rules.registry import part
from stammtisch.rules.state import View

Bot = Callable[[View[Any], Random], Move]

LEVELS = ("random", "steady", "strong")
LEAST_EFFORT = 0.01  # This share of a search takes a millisecond or two, and still beats `steady`.


def play_random(view: View[Any], dice: Random) -> Move:
    return dice.choice(view.legal_moves)


class Bots(Struct):
    """A ruleset's bots, as `BOTS` in its module `bots`."""

    steady: Bot | None = None
    strong: Callable[..., Move] | None = None
    full_search: int = 0  # If `strong` searches: its usual `work`, which is its third argument
    one_of_many: tuple[str, ...] = ()  # moves of which `legal_moves` lists only one, though there is a choice


@cache
def bots_of(ruleset: str) -> Bots:
    return (ruleset in RULESETS and part(ruleset, "bots", "BOTS")) or Bots()


def levels_of(ruleset: str) -> tuple[str, ...]:
    return tuple(level for level in LEVELS if level == "random" or getattr(bots_of(ruleset), level))


def stand_in(ruleset: str) -> str:
    """The level that plays for those who leave, step away or run out of time."""
    return "steady" if bots_of(ruleset).steady else "random"


@overload
def choose(level: str, ruleset: str, view: View[Any], dice: Random, effort: float = 1) -> Move: ...
@overload
def choose(level: str, ruleset: str, view: Json, dice: Random, effort: float = 1) -> Any: ...  # fits the client too
def choose(level: str, ruleset: str, view: View[Any] | Json, dice: Random, effort: float = 1) -> Move | dict[str, Any]:
    """A legal move for the seat on turn.

    The rules' `View` gets a `Move`. The API's view, as a dict, gets a dict that can be posted as it is.
    """
    if level not in LEVELS:
        raise ValueError(f"No bot is called {level!r}. The levels are {', '.join(LEVELS)}.")
    if isinstance(view, Mapping):
        return postable(choose(level, ruleset, view_from(ruleset, view), dice, effort), view)
    if not view.legal_moves:
        raise ValueError("The seat is not on turn.")
    own = bots_of(ruleset)
    if (bot := play_random if level == "random" else getattr(own, level)) is None:
        raise ValueError(f"{ruleset} has no bot called {level!r}. It has: {', '.join(levels_of(ruleset))}.")
    if len(view.legal_moves) == 1 and view.legal_moves[0].type not in own.one_of_many:
        return view.legal_moves[0]
    if effort != 1 and searches(level, ruleset):
        return cast(Move, bot(view, dice, round(own.full_search * max(effort, LEAST_EFFORT))))  # type: ignore[call-arg]
    return bot(view, dice)


def searches(level: str | None, ruleset: str) -> bool:
    """Whether this bot takes long over a choice."""
    return level == "strong" and bots_of(ruleset).full_search > 0


def hurry(ruleset: str, view: View[Any] | Json, dice: Random, effort: float) -> Move | dict[str, Any]:
    """The move of `strong` with only this share of its work."""
    return choose("strong", ruleset, view, dice, effort)
