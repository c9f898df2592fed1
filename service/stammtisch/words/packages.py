"""Loads the parts of the packages that would otherwise be loaded, and fail, in the middle of a game."""

from stammtisch import bots
from stammtisch.rules.declarations import BadDeclaration
from stammtisch.rules.registry import blaming
from stammtisch.table.replies.declared import PACKAGES
from stammtisch.words import languages
from stammtisch.words.narration import Narration
from stammtisch.words.narrator import NARRATIONS


def load_whole() -> None:
    for rules in PACKAGES:
        own = bots.bots_of(rules.id)
        with blaming(rules.id):
            if not isinstance(own, bots.Bots):
                raise BadDeclaration("`BOTS` must be a stammtisch.bots.Bots.")
            if not isinstance(NARRATIONS[rules.id], Narration):
                raise BadDeclaration("`NARRATION` must be an instance of a subclass of Narration.")
            languages.read_those_of(rules.id)
