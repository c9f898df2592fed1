"""A plugin for the release's own tests, which compare whole lists of options and facts. It hides what was added."""

from msgspec.structs import replace

from stammtisch.rules import RULESETS, released
from stammtisch.rulesets.karnoeffel.rules.events import TrickWon

for rules in RULESETS.values():
    known, kind = released.OPTIONS[rules.id], type(rules)
    kind.options = tuple(
        option if option.minimum is None else replace(option, minimum=max(option.minimum, min(known[option.name])))
        for option in rules.options
        if option.name in known
    )
    kind.options_in_force = lambda self, state, known=known, all_of=kind.options_in_force: {
        name: value for name, value in all_of(self, state).items() if name in known
    }

TrickWon.as_event = lambda self, whole=TrickWon.as_event: replace(whole(self), facts={"tricks": self.tricks})
