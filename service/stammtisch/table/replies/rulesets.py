"""The games on offer."""

from typing import Annotated, TypedDict

from msgspec import Struct, convert

from stammtisch.rules import RULESETS
from stammtisch.rules.fields import about
from stammtisch.rules.options import Option, Preset


class Ruleset(Struct):
    """A game on offer."""

    id: Annotated[str, about("The value for `ruleset`.")]
    title: Annotated[str, about("Its name.")]
    description: Annotated[str, about("The game in a sentence.")]
    min_players: Annotated[int, about("The fewest seats.")]
    max_players: Annotated[int, about("The most seats.")]
    options: Annotated[tuple[Option, ...], about("Its house rules.")]
    presets: Annotated[tuple[Preset, ...], about("Sets of house rules that have a name. The first is the defaults.")]


class RulesetList(TypedDict):
    """The games on offer."""

    rulesets: Annotated[list[Ruleset], about("Every game that this service referees.")]


def rulesets() -> RulesetList:
    return {"rulesets": convert(list(RULESETS.values()), list[Ruleset], from_attributes=True)}
