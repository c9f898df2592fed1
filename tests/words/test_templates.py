"""The service's engine. tests/browser/test_catalogs.py gives the page's the same cases."""

import pytest

from stammtisch.rules.sentences import Sentence
from stammtisch.words import languages
from stammtisch.words.translation import Translation
from tests.words.cases import CASES, CATALOG


@pytest.mark.parametrize(("template", "values", "english", "german"), CASES)
def test_a_template_is_filled_in(template, values, english, german):
    sentence = Sentence(template, **values)
    assert sentence == languages.find("en").say(sentence) == english
    assert Translation("de", [CATALOG, *languages.catalogs("de").values()]).say(sentence) == german


def test_a_sentence_without_a_translation_is_all_in_english():
    assert languages.find("de").say(Sentence("Juggle {cards:set}.", cards=["7C", "7D"])) == "Juggle two 7s."


def test_a_text_without_values_is_no_template():
    assert Sentence("{name:shout}") == languages.find("de").say(Sentence("{name:shout}")) == "{name:shout}"


def test_an_unknown_form_is_named():
    with pytest.raises(ValueError, match="unknown form 'shout'"):
        Sentence("{name:shout}", name="Ada")
