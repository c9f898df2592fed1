"""The routes, one blueprint for each tag of the OpenAPI document."""

from stammtisch.api.routes import apps, events, games, play, probes, seats

# A game with routes of its own adds them when its module is imported.
from stammtisch.api.routes import king_and_peasant as king_and_peasant

BLUEPRINTS = (games.blueprint, seats.blueprint, play.blueprint, events.blueprint, apps.blueprint, probes.blueprint)
