"""Follows one game's events for one reader, and gives each its sentence."""

from stammtisch.rules.registry import parts
from stammtisch.rules.sentences import Language
from stammtisch.words import names
from stammtisch.words.names import Facts, Names
from stammtisch.words.narration import Narration, Seats

NARRATIONS: dict[str, Narration] = {ruleset: module.NARRATION for ruleset, module in parts("sentences").items()}
_SHARED = Narration()


class Narrator:
    """It keeps track of the names, so it must be given every event in order, from the one that follows `names`."""

    __slots__ = ("_language", "_names", "_ruleset")

    def __init__(self, language: Language, ruleset: str, names: Names) -> None:
        self._language = language
        self._ruleset = ruleset
        self._names = names

    def tell(self, event: Facts) -> str | None:
        seats = Seats(names.after(event, self._names), before=self._names)
        self._names = seats.names
        sentence = NARRATIONS.get(self._ruleset, _SHARED).of(event, seats)
        return None if sentence is None else self._language.say(sentence)
