"""The name that release 1.0 had for the weights."""

from stammtisch.rulesets.king_and_peasant.bots.weights import WEIGHTS

APPEAL = WEIGHTS
