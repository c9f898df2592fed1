"""Follows one game's events for one reader, and gives each its sentence."""

import functools
import logging

from msgspec import Struct

from stammtisch.rules import RULESETS
from stammtisch.rules.registry import part
from stammtisch.rules.sentences import Language, Sentence
from stammtisch.table import sitters
from stammtisch.table.sitters import Sitters
from stammtisch.words.names import Facts, Names, after
from stammtisch.words.narration import Narration, Seats

log = logging.getLogger(__name__)

NARRATIONS: dict[str, Narration] = {id: part(id, "sentences", "NARRATION") or Narration() for id in RULESETS}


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
        try:
            sentence = NARRATIONS[self.ruleset].of(event, seats)
            return self.language.say(sentence) if isinstance(sentence, Sentence) else sentence
        except Exception:
            if RULESETS[self.ruleset].is_built_in:
                raise  # Then it is the log that is damaged.
            _log_once(self.ruleset, event["type"])
            return None  # An error would end every stream of this game at this event, for good.


@functools.lru_cache(maxsize=1000)
def _log_once(ruleset: str, event_type: str) -> None:
    log.exception("The sentence of %s for `%s` failed, so such events go without narration.", ruleset, event_type)
