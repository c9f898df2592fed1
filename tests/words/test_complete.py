"""Every event, refusal and text of the page has its sentence in every language, and every translation fits."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from stammtisch.api.codes import CODES
from stammtisch.rules import RULESETS
from stammtisch.rules.events import Dealt, RoundEnded
from stammtisch.rules.sentences import BLANK, Sentence
from stammtisch.table.events import TABLE_EVENTS
from stammtisch.table.replies.declared import EVENT_TYPES
from stammtisch.table.replies.fields import merged
from stammtisch.words import languages, names
from stammtisch.words.narrator import NARRATIONS
from stammtisch.words.translation import Translation
from tests.words import source

every_language = pytest.mark.parametrize("tag", languages.FILES)

# A value for each name that is not a number. A form that does not suit its value fails on these.
SAMPLES = {"suit": "H", "trump": "H", "top": "A", "game": "Karnöffel", "move": "pass", "moves": ["call", "fold"]}
SAMPLES |= dict.fromkeys(("card", "king_card", "peasant_card"), "QH")
SAMPLES |= dict.fromkeys(("cards", "gave", "received"), ("QH", "QS"))
SAMPLES |= dict.fromkeys(("names", "others", "allowed"), ("Ada", "Ben"))


def blanks(template):
    """Each as its name and its choices, if it has any."""
    for name, how in BLANK.findall(template):
        choices = dict(choice.split("=", 1) for choice in how.removeprefix("nth:").split("|") if "=" in how)
        yield name, choices
        for choice in choices.values():
            yield from blanks(choice)


def names_in(template):
    return {name for name, _ in blanks(template)}


def shown_in(template):
    return {name for name, choices in blanks(template) if not choices}


def samples(template, number=2):
    return {name: SAMPLES.get(name, number) for name in names_in(template)}


def entries(tag):
    for owner, catalog in languages.catalogs(tag).items():
        for context, translations in catalog.items():
            yield from ((owner, context, *entry) for entry in translations.items())


def fits(tag, template, translation, names=names_in):
    """Whether it has its template's blanks, and can be filled in."""
    alone = Translation(tag, [{"": {template: translation}}, *languages.catalogs(tag).values()])
    categories = {*alone.locale.plural_form.tags, *alone.locale.ordinal_form.tags, "other"}
    try:
        said = [alone.words(template, samples(template + translation, number)) for number in (1, 2, 5)]
        has_known_choices = all(categories.issuperset(choices) for _, choices in blanks(translation))
    except (LookupError, TypeError, ValueError):
        return False
    return has_known_choices and names(translation) == names(template) and not {"{", "}"} & set("".join(said))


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
    assert calls == {
        "Sentence",
        "seats_fault",
        "one_of",
        "forms.one_of",
        "in_one_line",
        "dict",
        "list",
        "error.msg.removesuffix",
    }


def test_every_table_of_sentences_is_known_to_the_search():
    tables = {ast.unparse(value.value) for _, value, _ in source.in_the_code() if isinstance(value, ast.Subscript)}
    assert tables == {"TOO_MANY"}, "add its values to `templates` in tests/words/source.py"


def test_every_template_is_given_its_values_and_can_be_said_in_english():
    for place, value, call in source.in_the_code():
        if source.is_literal(value) and call and call.keywords:
            given = {keyword.arg for keyword in call.keywords}
            assert None in given or names_in(value.value) <= given, place
            assert "{" not in Sentence(value.value, **samples(value.value)), place


@every_language
def test_every_template_has_a_translation(tag):
    assert source.missing_in(tag) == {}, f"python -m tests.words.source {tag} prints the entries to add"


@every_language
def test_every_translation_is_used_by_its_folder_or_words_a_shared_one_otherwise(tag):
    shared = languages.catalogs(tag)[source.SHARED][""]
    for owner, context, template, translation in entries(tag):
        if owner and not context and template in shared:
            assert translation != shared[template], (owner, template)
        else:
            assert template in source.templates(owner) or (context and template in shared), (owner, template)


@every_language
def test_every_translation_is_there_once(tag):
    for owner, catalog in languages.catalogs(tag).items():
        text = source.file_of(owner, tag).read_text(encoding="utf-8")
        assert text.count("\nmsgid ") - 1 == len(read_po(text.splitlines())) == sum(map(len, catalog.values()))


@every_language
def test_every_translation_fits_its_template(tag):
    # The page may pass a count that English has no use for. tests/browser/test_catalogs.py sees that it does.
    of_the_service = {template for owner in languages.catalogs(tag) for template in source.of_the_service(owner)}
    for owner, _, template, translation in entries(tag):
        assert fits(tag, template, translation, names_in if template in of_the_service else shown_in), (owner, template)


def test_one_command_lists_what_a_language_lacks_file_by_file():
    listed = subprocess.check_output([sys.executable, "-m", "tests.words.source", "pl"], encoding="utf-8")
    parts = (part.split("\n", 1) for part in f"\n{listed}".split("\n# ")[1:])
    lacking = {Path(file).parent.name: {entry.id for entry in read_po(text.splitlines())} for file, text in parts}
    assert list(lacking) == ["words", *RULESETS]
    assert {"Only the host may do this.", "{name} passes.", "Pull up a chair.", "spades"} < lacking["words"]
    assert {"Play exactly one card to a trick.", "the Devil", "2 against 2, since 1426"} < lacking["karnoeffel"]
    assert lacking["words"] & lacking["karnoeffel"] == {""}  # the header that Babel adds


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
    assert not fits("de", "{name} {count}", translation)
    assert fits("de", "{name} {count}", "{count:one=eine|other={count:word}} für {name}")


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
