"""One language: it says a `Phrase` or a `Sentence` with its own words, plurals and lists."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

from babel import Locale
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.units import format_unit

from stammtisch.rules.cards import Card, Cards
from stammtisch.rules.sentences import Sentence, rounded_up
from stammtisch.words import vocabulary
from stammtisch.words.bidi import isolated
from stammtisch.words.phrases import Phrase
from stammtisch.words.templates import Blank, parts

# By context and English template. A context is a ruleset's id, a grammatical case, both with a space, or empty.
Translations = Mapping[tuple[str, str], str]

_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


class Language:
    def __init__(self, locale: str, translations: Translations) -> None:
        self.locale = Locale.parse(locale)
        self.translations = translations

    @classmethod
    def from_file(cls, path: Path) -> Self:
        with path.open("rb") as file:
            done = [entry for entry in read_po(file, abort_invalid=True) if entry.id and entry.string]
        translations = {(entry.context or "", str(entry.id)): str(entry.string) for entry in done if not entry.fuzzy}
        return cls(path.stem, translations)

    def say(self, what: Phrase | Sentence, game: str = "") -> str:
        """What has no translation is said in English. A `game` may have its own words, such as for the cards."""
        if isinstance(what, Sentence) and ("", what.template) not in self.translations:
            return str(what)
        return str(_Speaker(self, game).say(what.template, what.params))


class _Said(str):
    """Our own words. Any other text is somebody's name or talk."""


class _Speaker:
    __slots__ = ("_game", "_locale", "_translations")

    def __init__(self, language: Language, game: str) -> None:
        self._locale, self._translations, self._game = language.locale, language.translations, game

    def say(self, template: str, params: Mapping[str, Any], case: str = "") -> _Said:
        template = self._translated(template, case)
        return _Said(self._filled(template, params) if params else template)

    def _translated(self, template: str, case: str) -> str:
        for context in (f"{self._game} {case}", self._game, case, ""):
            if found := self._translations.get((context, template)):
                return found
        return template

    def _filled(self, template: str, params: Mapping[str, Any]) -> str:
        return "".join([part if isinstance(part, str) else self._fill(part, params) for part in parts(template)])

    def _fill(self, blank: Blank, params: Mapping[str, Any]) -> str:
        value = params[blank.name]
        if blank.choices:
            rule = self._locale.ordinal_form if blank.is_ordinal else self._locale.plural_form
            category = rule(len(value) if isinstance(value, list | tuple) else value)
            return self._filled(blank.choices.get(category, blank.choices["other"]), params)
        for form, case in blank.forms:
            if form in _OF_ONE and isinstance(value, list | tuple):
                value = [_OF_ONE[form](self, each, case) for each in value]
            else:
                value = FORMS[form](self, value, case)
        return self._text(value)

    def _text(self, value: Any) -> str:
        if isinstance(value, Phrase | Sentence):
            return self.say(value.template, value.params)
        if isinstance(value, list | tuple):
            return ", ".join(map(self._text, value))
        return value if isinstance(value, _Said) else isolated(str(value))

    def name(self, card: Card, case: str) -> _Said:
        return self.say(vocabulary.CARDS[card[:-1]], {"suit": card[-1]}, case)

    def sign(self, card: Card, case: str) -> _Said:
        return _Said(self._translated(card[:-1], case) + vocabulary.SUIT_SIGNS[card[-1]])

    def suit(self, suit: str, case: str) -> _Said:
        return self.say(vocabulary.SUITS[suit], {}, case)

    def rank(self, rank: str, case: str) -> _Said:
        return self.say(vocabulary.RANKS_IN_PLURAL[rank], {}, case)

    def word(self, number: int, case: str) -> _Said:
        return self.say(vocabulary.NUMBERS.get(number, str(number)), {}, case)

    def term(self, term: str, case: str) -> _Said:
        return self.say(term, {}, case)

    def quoted(self, text: str, _case: str) -> _Said:
        return _Said(isolated(repr(text)))

    def set(self, cards: Cards, case: str) -> _Said:
        return self.say(vocabulary.SETS[cards[0][:-1]], {"count": len(cards)}, case)

    def spaced(self, values: list[Any], _case: str) -> _Said:
        return _Said(" ".join(map(self._text, values)))

    def all_of(self, values: list[Any], _case: str) -> _Said:
        return _Said(format_list(list(map(self._text, values)), locale=self._locale))

    def one_of(self, values: list[Any], _case: str) -> _Said:
        return _Said(format_list(list(map(self._text, values)), "or", self._locale))

    def time(self, seconds: int, _case: str) -> _Said:
        return self._amount(*rounded_up(seconds))

    def duration(self, seconds: float, _case: str) -> _Said:
        unit = next((unit for unit, size in _UNITS.items() if not seconds % size), "second")
        return self._amount(seconds / _UNITS[unit], unit)

    def _amount(self, count: float, unit: str) -> _Said:
        whole = int(count) if count == int(count) else count
        return _Said(format_unit(whole, f"duration-{unit}", locale=self._locale))


_Form = Callable[[_Speaker, Any, str], _Said]
# These say one value, or each of a list.
_OF_ONE: dict[str, _Form] = {
    "name": _Speaker.name,
    "sign": _Speaker.sign,
    "suit": _Speaker.suit,
    "rank": _Speaker.rank,
    "word": _Speaker.word,
    "term": _Speaker.term,
    "quoted": _Speaker.quoted,
}
FORMS: dict[str, _Form] = _OF_ONE | {
    "set": _Speaker.set,
    "cards": _Speaker.spaced,
    "and": _Speaker.all_of,
    "or": _Speaker.one_of,
    "time": _Speaker.time,
    "duration": _Speaker.duration,
}
