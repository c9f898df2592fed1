"""The routes, one blueprint for each tag of the OpenAPI document."""

from stammtisch.api.routes import apps, events, games, me, play, probes, seats
from stammtisch.api.routes import frames as frames  # These two add to the blueprint of the events.
from stammtisch.api.routes import streams as streams
from stammtisch.rules.registry import parts

parts("routes")  # A game with routes of its own adds them to these blueprints when its module is loaded.

BLUEPRINTS = (
    games.blueprint,
    seats.blueprint,
    play.blueprint,
    events.blueprint,
    me.blueprint,
    apps.blueprint,
    probes.blueprint,
)
