"""The options of the rulesets, as schemas made from the rules' own descriptions of them."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, fields, validate

from stammtisch.api.schemas.fields import Choice, StrictBoolean, about, optional, whole_number
from stammtisch.rules import RULESETS
from stammtisch.rules.options import Option
from stammtisch.rules.ruleset import Ruleset

_KINDS: dict[str, type[fields.Field[Any]]] = {
    "boolean": StrictBoolean,
    "integer": fields.Integer,
    "string": fields.String,
}

# The options of one name, by the title of their game.
Namesakes = dict[str, Option]

_BY_NAME: dict[str, Namesakes] = {}
for _rules in RULESETS.values():
    for _option in _rules.options:
        _BY_NAME.setdefault(_option.name, {})[_rules.title] = _option


def _any_value(options: Namesakes, **settings: Any) -> fields.Field[Any]:
    kinds = sorted({option.type for option in options.values()})
    if len(kinds) == 1:
        return _KINDS[kinds[0]](**settings)
    settings["metadata"]["type"] = kinds
    return fields.Raw(**settings)


def _in_force(options: Namesakes) -> fields.Field[Any]:
    return _any_value(options, **about(" ".join(f"{title}: {option.description}" for title, option in options.items())))


def _chosen(name: str, options: Namesakes) -> fields.Field[Any]:
    """A field that takes what any of these options takes."""
    described = optional(" ".join(f"{title}: {_with_default(option)}" for title, option in options.items()))
    limits = [(o.minimum, o.maximum) for o in options.values() if o.minimum is not None and o.maximum is not None]
    if len(limits) == len(options):
        return whole_number(min(least for least, _ in limits), max(most for _, most in limits), **described)
    if all(option.choices for option in options.values()):
        choices = dict.fromkeys(choice for option in options.values() for choice in option.choices)
        meaning = " ".join(option.description for option in options.values())
        if not any(rules.is_built_in and rules.title in options for rules in RULESETS.values()):
            # No component, since any other may have that name.
            return fields.String(validate=validate.OneOf(list(choices)), **described)
        return Choice(name.title().replace("_", ""), meaning, choices, **described)
    return _any_value(options, **described)


def _with_default(option: Option) -> str:
    return option.description + ("" if option.default is None else f" Default: `{str(option.default).lower()}`.")


def _chosen_for(rules: Ruleset[Any, Any]) -> Schema:
    """The built-in games know of each other's options, to say whose they are not."""
    kin = [each for each in RULESETS.values() if each.is_built_in and rules.is_built_in]
    known, own = ({o.name: {each.title: o} for each in games for o in each.options} for games in (kin, [rules]))
    return Schema.from_dict({name: _chosen(name, options) for name, options in (known | own).items()})()


Options = Schema.from_dict({name: _in_force(options) for name, options in _BY_NAME.items()}, name="Options")
Options.__doc__ = "The house rules in force: every option of the game's ruleset, and none of another's."

ChosenOptions = Schema.from_dict({name: _chosen(name, o) for name, o in _BY_NAME.items()}, name="ChosenOptions")
ChosenOptions.__doc__ = "House rules. Only those of the chosen ruleset may be given."

_CHOSEN_FOR = {rules.id: _chosen_for(rules) for rules in RULESETS.values()}


class OptionsField(fields.Nested):
    """The document shows the options of all games as one object. A request is held to its `ruleset`'s limits."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(ChosenOptions, **settings)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, *_: Any, **__: Any) -> Any:
        ruleset = data and data.get("ruleset")
        own = _CHOSEN_FOR.get(ruleset) if isinstance(ruleset, str) else None
        return (own or self.schema).load(value)
