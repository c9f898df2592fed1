"""King and Peasant."""

from stammtisch.rulesets.king_and_peasant.rules import KingAndPeasant

__all__ = ["KingAndPeasant"]
