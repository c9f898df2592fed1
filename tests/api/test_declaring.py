"""A slip in what a game declares is caught, and shared files hold no game's words."""

import re
from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Struct, json

import stammtisch
from stammtisch.api.app import openapi_text
from stammtisch.api.schemas.replies import schema_of
from stammtisch.rules import RULESETS
from stammtisch.rules.events import TypedEvent
from stammtisch.rules.fields import Secret, about
from stammtisch.rulesets.king_and_peasant.rules.events import Exchanged
from stammtisch.table.replies.fields import merged

PACKAGE = Path(stammtisch.__file__).parent
# The rank is written KING, and is nobody's title.
A_GAMES_WORD = re.compile(r"(?i:karn|peasant|trump)|\b[Kk]ing\b")


def test_no_shared_file_names_a_game():
    shared = [p for p in PACKAGE.rglob("*.py") if not {*p.relative_to(PACKAGE).parts, p.stem} & RULESETS.keys()]
    texts = {p.relative_to(PACKAGE).as_posix(): p.read_text(encoding="utf-8") for p in shared}
    texts["rules/vocabulary.py"] = texts["rules/vocabulary.py"].replace('"K": "king"', "")
    del texts["client/types.py"]  # Like the OpenAPI document, it is generated from what the games declare.
    naming = {name for name, text in texts.items() if A_GAMES_WORD.search(text)}
    assert naming == set()


def test_two_events_cannot_give_one_field_two_types():
    class Counted(TypedEvent, frozen=True):
        count: Annotated[str, about("In words.")]

    with pytest.raises(TypeError, match="`count` needs one type in all of Exchanged, Counted"):
        merged([Exchanged, Counted])


def test_two_types_cannot_have_one_name_in_the_document():
    class Trick(Struct):
        pass

    openapi_text()
    with pytest.raises(TypeError, match="both called Trick"):
        schema_of(Trick)


def test_a_secret_where_it_would_be_public_cannot_be_stored_or_sent():
    class Careless(TypedEvent, frozen=True):
        type = "careless"
        peeks: list[Secret[str]]

    with pytest.raises(TypeError, match="Secret"):
        json.encode(Careless([Secret({0: "AS"})]).as_event())
