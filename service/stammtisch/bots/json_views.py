"""Between the API's JSON and the rules' own types."""

from collections.abc import Mapping
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import replace

from stammtisch.rules import RULESETS
from stammtisch.rules.moves import Move
from stammtisch.rules.state import View

Json = Mapping[str, Any]


def view_from(ruleset: str, json: Json) -> View[Any]:
    """The rules' view, from one that the API or a `Table` gave."""
    if ruleset not in RULESETS or json.get("ruleset") != ruleset:
        raise ValueError(f"This is no view of a game of {ruleset!r}: its `ruleset` is {json.get('ruleset')!r}.")
    rules = RULESETS[ruleset]
    try:
        seats = json["seats"]
        fields = {
            **json,
            "card_counts": [seat["card_count"] for seat in seats],
            "scores": [seat["score"] for seat in seats],
            "last_round": None,
            "section": convert(json[ruleset], rules.section_type, str_keys=True),
        }
        result = json["last_round"] and {**json["last_round"], **json["last_round"].get("data", {})}
        return replace(convert(fields, View[Any]), last_round=convert(result, rules.result_type | None, str_keys=True))
    except (KeyError, TypeError, AttributeError, ValidationError) as fault:
        raise ValueError(f"This is not a whole view, as the API gives it: {fault}") from None


def postable(move: Move, json: Json) -> dict[str, Any]:
    """In the form of the view's own `legal_moves`, whose version keeps it from being made in any other position."""
    args = {"args": dict(move.args)} if move.args else {}
    return {"type": move.type, "cards": list(move.cards), **args, "version": json.get("version")}
