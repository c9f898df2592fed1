"""What a ruleset declares wrongly is said when it is loaded."""

import re
from pathlib import Path

import pytest
from msgspec import Struct

from mau_mau import Drew, MauMau
from stammtisch import rules
from stammtisch.rules import Arg, Cards, Moved, Option, Played, Preset, Result, Ruleset, State, TypedEvent
from stammtisch.rules.declarations import BadDeclaration, loaded


class Took(Moved, frozen=True, kw_only=True):
    type = "took"
    cards: Cards


class Counted(TypedEvent, frozen=True):
    type = "counted"
    cards: int


class Needy(State, frozen=True, kw_only=True):
    stock: Cards


class Extra(Result, frozen=True):
    by: int = 1


class Odd(Struct):
    thing: Path


@pytest.mark.parametrize(
    ("declared", "said"),
    [
        ({"id": "Mau-Mau"}, "'Mau-Mau' cannot be a name in the API"),
        ({"max_players": 13}, "must lie from 1 to 12"),
        ({"cards": ("7H", "7H")}, "lists a card twice"),
        ({"cards": ("joker",)}, "'joker' cannot be a card"),
        ({"cards": ("TH",)}, "'TH' cannot be a card"),
        ({"phases": ("play", "over")}, "neither `seating` nor `over`"),
        ({"events": (Odd,)}, "must be a subclass of TypedEvent that sets `type`"),
        ({"events": (Drew,)}, "The event `drew` is declared twice"),
        ({"events": (type("Deal", (TypedEvent,), {"type": "dealt"}),)}, "The event `dealt` is the kit's own"),
        ({"moves": {"play": type("Lay", (TypedEvent,), {"type": "laid"})}}, "must be a subclass of Moved"),
        ({"moves": {"play": Played, "take": Took}}, "`Took.cards` would be taken for the move's own cards"),
        ({"args": {"bid": ()}}, "`args` names `bid`"),
        ({"args": {"play": (Arg("suit", "A suit.", ()),)}}, "The choices of the arg `suit`"),
        ({"args": {"play": (Arg("suit", "A suit.", ("H", 1)),)}}, "The choices of the arg `suit`"),
        ({"options": (Option("rounds", "integer", "The rounds.", 3),)}, "an integer with limits"),
        ({"phases": "play"}, "`phases` must be a tuple"),
        ({"clock_moves": ("sleep",)}, "`clock_moves` names `sleep`"),
        ({"result_type": Extra}, "`result_type` must be the type of the state's `last_round`"),
        ({"state_type": Needy}, "The state's field `stock` needs a default"),
        ({"events": (Counted,)}, "`Counted.cards` has one type in all events"),
        ({"options": (Option("rounds", "integer", "The rounds.", 0, 1, 9),)}, "does not take its own default"),
        ({"presets": (Preset("long", "Long", "Long.", {"rounds": True}),)}, "The preset `long` has `rounds: True`"),
        ({"options": MauMau.options[:1]}, "one field for each of its `options`"),
    ],
)
def test_a_declaration_that_cannot_be_served_is_named(declared, said):
    with pytest.raises(BadDeclaration, match=re.escape(said)):
        loaded(type("Variant", (MauMau,), declared))


def test_what_is_missing_is_listed():
    with pytest.raises(BadDeclaration, match="It lacks title, description, min_players, max_players, apply, cand"):
        loaded(type("Bare", (Ruleset,), {"id": "bare"}))
    with pytest.raises(BadDeclaration, match="must be a subclass of Ruleset"):
        loaded(MauMau())


def test_a_type_that_json_cannot_hold_is_refused():
    with pytest.raises(TypeError, match="Path"):
        loaded(type("Variant", (MauMau,), {"section_type": Odd}))


def test_the_manual_lists_the_kits_names():
    manual = (Path(__file__).parents[2] / "docs/extending.md").read_text(encoding="utf-8")
    listed = manual.partition("- In `stammtisch.rules`: ")[2].partition("\n- ")[0]
    assert re.findall(r"`(\w+)`", listed) == rules.__all__
