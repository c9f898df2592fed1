"""What a caller sends to play with strangers."""

from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from stammtisch.api.schemas.fields import Choice, about, optional, typed_text, whole_number
from stammtisch.api.schemas.requests import LONGEST_NAME, Data, Request, opaque, own_token, seats_fault
from stammtisch.rules import RULESETS
from stammtisch.rules.options import OptionValues
from stammtisch.rules.ruleset import MOST_SEATS
from stammtisch.rules.sentences import Sentence

BOTS_AFTER_SECONDS, LONGEST_BOTS_AFTER = 20, 600


class QuickPlayRequest(Request):
    """Who wants to play what."""

    ruleset = Choice("RulesetId", "A game on offer.", RULESETS, required=True, **about("The game to play."))
    name = typed_text(LONGEST_NAME, required=True, **about("The player's name, in any script. It is kept as typed."))
    preset = fields.String(
        validate=validate.Length(max=256), **optional("The `id` of one of the ruleset's presets. Default: the first.")
    )
    seats = whole_number(
        1, MOST_SEATS, **optional("The table's size, as the ruleset allows. Default: 4, or the nearest.")
    )
    token = own_token(
        **optional(
            "Your player's key, or another long random token of your own. While it waits at such a table, asking again "
            "finds the same seat."
        )
    )
    entropy = opaque(**optional("Random text of your own, which goes into every deal. It is public."))
    ref = opaque(**optional("For an app: its own id for this player. Only that app sees it."))
    bots_after_seconds = whole_number(
        0,
        LONGEST_BOTS_AFTER,
        **optional(f"If you open the table: how long it waits for people. Default: {BOTS_AFTER_SECONDS}."),
    )

    @validates_schema
    def _fits_the_ruleset(self, data: Data, **_: Any) -> None:
        rules, faults = RULESETS[data["ruleset"]], {}
        if not rules.min_players <= (data.get("seats") or rules.usual_players) <= rules.max_players:
            faults["seats"] = [seats_fault(rules)]
        if options_of(data) is None:
            faults["preset"] = [Sentence("Must be one of: {choices}.", choices=[one.id for one in rules.presets])]
        if faults:
            raise ValidationError(faults)


def options_of(request: Data) -> OptionValues | None:
    """None for a preset that the ruleset lacks."""
    presets, wanted = RULESETS[request["ruleset"]].presets, request.get("preset")
    if wanted is None:
        return presets[0].options if presets else {}
    return next((preset.options for preset in presets if preset.id == wanted), None)
