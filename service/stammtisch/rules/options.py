"""House rules that a table may choose."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from stammtisch.rules.fields import about

OptionValue = bool | int | str
OptionValues = dict[str, OptionValue]


class Option(Struct, frozen=True):
    """One house rule that a table may choose."""

    component = "RulesetOption"
    name: Annotated[str, about("Its name in `options`.")]
    type: Annotated[str, about("`boolean`, `integer` or `string`.")]
    description: Annotated[str, about("What it does.")]
    default: Annotated[OptionValue | None, about("Its default, or null if that depends on the players.")]
    minimum: Annotated[int | None, about("For an integer, the least value.")] = None
    maximum: Annotated[int | None, about("For an integer, the greatest value.")] = None
    choices: Annotated[tuple[str, ...], about("For a string, the values allowed.")] = ()

    @property
    def values(self) -> Sequence[str] | Sequence[int]:
        if self.type == "integer" and self.minimum is not None and self.maximum is not None:
            return range(self.minimum, self.maximum + 1)
        return (True, False) if self.type == "boolean" else self.choices if self.type == "string" else ()

    def takes(self, value: object) -> bool:
        return bool(self.values) and type(value) is type(self.values[0]) and value in self.values


class Preset(Struct, frozen=True):
    """A set of house rules that has a name."""

    component = "RulesetPreset"
    id: Annotated[str, about("Names it among its ruleset's presets.")]
    title: Annotated[str, about("Its name.")]
    description: Annotated[str, about("How it plays, in a sentence.")]
    options: Annotated[OptionValues, about("What to send as `options`. Those left out take their defaults.")]
