"""The routes, one blueprint for each tag of the OpenAPI document."""

from stammtisch.api.routes import apps, events, games, me, play, probes, seats
from stammtisch.api.routes import frames as frames  # These two add to the blueprint of the events.
from stammtisch.api.routes import streams as streams
from stammtisch.rules import RULESETS
from stammtisch.rules.registry import part

for _rules in RULESETS.values():
    if _rules.is_built_in:
        part(_rules.id, "routes")  # A game with routes of its own adds them to these blueprints as they are loaded.

BLUEPRINTS = (
    games.blueprint,
    seats.blueprint,
    play.blueprint,
    events.blueprint,
    me.blueprint,
    apps.blueprint,
    probes.blueprint,
)
