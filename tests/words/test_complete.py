"""Every event and every refusal has its sentence in every language, and every translation fits."""

import ast
import functools

import pytest
from babel.messages.pofile import read_po

from stammtisch.api.codes import CODES
from stammtisch.rules import RULESETS
from stammtisch.rules.events import Dealt, RoundEnded
from stammtisch.rules.sentences import Sentence
from stammtisch.table.events import TABLE_EVENTS
from stammtisch.table.replies.declared import EVENT_TYPES
from stammtisch.table.replies.fields import merged
from stammtisch.words import languages, names
from stammtisch.words.language import Language
from stammtisch.words.narrator import NARRATIONS
from stammtisch.words.phrases import Phrase
from stammtisch.words.templates import Blank, parts
from tests.words import source

every_language = pytest.mark.parametrize("tag", languages.FILES)
templates = functools.cache(source.templates)

# A value for each name that is not a number. A form that does not suit its value fails on these.
SAMPLES = {"suit": "H", "trump": "H", "top": "A", "game": "Karnöffel", "move": "pass", "moves": ["call", "fold"]}
SAMPLES |= dict.fromkeys(("card", "king_card", "peasant_card"), "QH")
SAMPLES |= dict.fromkeys(("cards", "gave", "received"), ("QH", "QS"))
SAMPLES |= dict.fromkeys(("names", "others", "allowed"), ("Ada", "Ben"))


def blanks(template):
    for part in parts(template):
        if isinstance(part, Blank):
            yield part
            for choice in part.choices.values():
                yield from blanks(choice)


def names_in(template):
    return {blank.name for blank in blanks(template)}


def samples(template, number=2):
    return {name: SAMPLES.get(name, number) for name in names_in(template)}


def misfits(language):
    """The translations that have other blanks than their template, or cannot be filled in."""
    for (context, template), translation in language.translations.items():
        alone = Language(str(language.locale), {**language.translations, ("", template): translation})
        categories = {*language.locale.plural_form.tags, *language.locale.ordinal_form.tags, "other"}
        try:
            for number in (1, 2, 5):
                alone.say(Phrase(template, **samples(template, number)))
            fits = names_in(translation) == names_in(template)
            fits &= all(categories.issuperset(blank.choices) for blank in blanks(translation))
        except (LookupError, TypeError, ValueError):
            fits = False
        if not fits:
            yield context, template


def is_written_out(value):
    """Whether it is put together in place, and so has no one template."""
    method = isinstance(value, ast.Call) and getattr(value.func, "attr", None)
    return isinstance(value, ast.JoinedStr | ast.BinOp) or method == "format"


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_type_of_event_has_a_sentence(rules):
    types = {event.type for event in (*TABLE_EVENTS, Dealt, RoundEnded, *rules.moves.values(), *rules.events)}
    worded = {name.removeprefix("on_") for name in dir(NARRATIONS[rules.id]) if name.startswith("on_")}
    assert types - worded == set()
    assert worded - set(EVENT_TYPES) == set()


def test_every_event_that_names_a_seat_is_followed():
    naming = {type for type, events in EVENT_TYPES.items() if {"name", "seats"} & set(merged(events))}
    assert naming - {"message"} <= {*names.NAME_ALL_SEATS, *names.NAME_ONE_SEAT} <= set(EVENT_TYPES)


def test_every_code_is_raised_with_a_sentence_that_the_search_finds():
    worded = {
        call.args[0].value
        for _, value, call in source.in_the_code()
        if source.is_literal(value) and call and len(call.args) > 1 and source.is_literal(call.args[0])
    }
    assert set(CODES) - worded == {"invalid_request"}  # which is made of its fields' sentences


def test_no_sentence_is_put_together_in_place():
    assert [place for place, value, _ in source.in_the_code() if is_written_out(value)] == []


def test_no_sentence_comes_from_a_call_that_the_search_cannot_see_into():
    calls = {ast.unparse(value.func) for _, value, _ in source.in_the_code() if isinstance(value, ast.Call)}
    assert calls == {"Sentence", "seats_fault", "in_one_line", "dict", "error.msg.removesuffix"}


def test_every_table_of_sentences_is_known_to_the_search():
    tables = {ast.unparse(value.value) for _, value, _ in source.in_the_code() if isinstance(value, ast.Subscript)}
    assert tables == {"TOO_MANY"}, "add its values to `templates` in tests/words/source.py"


def test_every_template_is_given_its_values_and_can_be_said_in_english():
    english = languages.find("en")
    for place, value, call in source.in_the_code():
        if source.is_literal(value) and call and call.keywords:
            given = {keyword.arg for keyword in call.keywords}
            assert None in given or names_in(value.value) <= given, place
            values = samples(value.value)
            is_phrase = getattr(call.func, "id", None) == "Phrase"
            assert "{" not in english.say((Phrase if is_phrase else Sentence)(value.value, **values)), place


@every_language
def test_every_template_has_a_translation(tag):
    assert source.missing_in(languages.find(tag)) == [], f"python -m tests.words.source {tag} prints the entries to add"


@every_language
def test_every_translation_is_used_and_is_there_once(tag):
    translations = languages.find(tag).translations
    assert [template for _, template in translations if template not in templates()] == []
    text = languages.FILES[tag].read_text(encoding="utf-8")
    assert text.count("\nmsgid ") - 1 == len(read_po(text.splitlines())) == len(translations)


@every_language
def test_every_translation_fits_its_template(tag):
    assert list(misfits(languages.find(tag))) == []


@pytest.mark.parametrize(
    "translation",
    [
        "{nmae} {count}",
        "{name}",
        "{name} {count",
        "{name:shout} {count}",
        "{name} {count:set}",
        "{name} {count:one=a}",
        "{name} {count:many=a|other=b}",
    ],
)
def test_the_check_finds_a_translation_that_does_not_fit(translation):
    assert list(misfits(Language("de", {("", "{name} {count}"): translation})))


def test_the_search_finds_each_way_to_write_a_sentence():
    code = """
raise Refusal("a", "One {x}.", x=1)
detail = "Two." if x else "Three."
IllegalMove("b", detail)
invalid({"field": "Four.", "other": Sentence("Five.")})
faults["seed"] = ["Six."]
ValidationError(f"Seven {x}.")
def faults_in(game):
    return {"seats": ["Eight."]}
"""
    found = [value for value, _ in source.said_in(code)]
    assert {value.value for value in found if source.is_literal(value)} == {
        "One {x}.",
        "Two.",
        "Three.",
        "Four.",
        "Five.",
        "Six.",
        "Eight.",
    }
    assert sum(map(is_written_out, found)) == 1
