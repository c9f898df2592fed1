"""The games on offer."""

from collections.abc import Callable
from typing import Annotated, Any, TypedDict

from msgspec.structs import replace

from stammtisch import bots
from stammtisch.rules import ruleset
from stammtisch.rules.fields import about
from stammtisch.rules.options import Option, Preset


class RulesetArg(TypedDict):
    """Something that a move may name in its `args`. The view's `legal_moves` have each choice filled in."""

    move: Annotated[str, about("The type of move.")]
    name: Annotated[str, about("Its name in `args`.")]
    description: Annotated[str, about("What is chosen.")]


class Ruleset(TypedDict):
    """A game on offer."""

    id: Annotated[str, about("The value for `ruleset`.")]
    title: Annotated[str, about("Its name.")]
    description: Annotated[str, about("The game in a sentence.")]
    min_players: Annotated[int, about("The fewest seats.")]
    max_players: Annotated[int, about("The most seats.")]
    options: Annotated[list[Option], about("Its house rules.")]
    presets: Annotated[list[Preset], about("Sets of house rules that have a name. The first is the defaults.")]
    bot_levels: Annotated[tuple[str, ...], about("The levels at which its bots play. It always has `random`.")]
    args: Annotated[list[RulesetArg], about("What its moves may name besides cards.")]
    how_to_play: Annotated[list[str], about("Its rules in a few paragraphs of plain text, if it has given them.")]


class RulesetList(TypedDict):
    """The games on offer."""

    rulesets: Annotated[list[Ruleset], about("Every game that this service referees.")]


def described(rules: ruleset.Ruleset[Any, Any], say: Callable[[str], str]) -> Ruleset:
    return {
        "id": rules.id,
        "title": say(rules.title),
        "description": say(rules.description),
        "min_players": rules.min_players,
        "max_players": rules.max_players,
        "options": [replace(option, description=say(option.description)) for option in rules.options],
        "presets": [replace(each, title=say(each.title), description=say(each.description)) for each in rules.presets],
        "bot_levels": bots.levels_of(rules.id),
        "args": [
            {"move": move, "name": arg.name, "description": say(arg.description)}
            for move, args in rules.args.items()
            for arg in args
        ],
        "how_to_play": list(map(say, rules.how_to_play)),
    }
