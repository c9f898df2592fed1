"""What each game adds to a replay. A game that is not here has its deals, moves and record checked like any other."""

from stammtisch.verify.games.king_and_peasant import KingAndPeasantChecks
from stammtisch.verify.own_checks import OwnChecks

OWN_CHECKS: dict[str, OwnChecks] = {"king_and_peasant": KingAndPeasantChecks()}
