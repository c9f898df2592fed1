"""Follows one game's events for one reader, and gives each its sentence."""

from msgspec import Struct

from stammtisch.rules.registry import parts
from stammtisch.rules.sentences import Language
from stammtisch.table import sitters
from stammtisch.table.sitters import Sitters
from stammtisch.words.names import Facts, Names, after
from stammtisch.words.narration import Narration, Seats

NARRATIONS: dict[str, Narration] = {ruleset: module.NARRATION for ruleset, module in parts("sentences").items()}
_SHARED = Narration()


class Narrator(Struct):
    """It keeps track of the names, so it must be given every event in order, from the one that follows `names`."""

    language: Language
    ruleset: str
    names: Names
    sitters: Sitters = {}

    def tell(self, event: Facts) -> str | None:
        sitting = sitters.after(event["type"], event["seat"], event, self.sitters)
        seats = Seats(after(event, self.names), self.names, sitting, self.sitters)
        self.names, self.sitters = seats.names, sitting
        sentence = NARRATIONS.get(self.ruleset, _SHARED).of(event, seats)
        return None if sentence is None else self.language.say(sentence)
