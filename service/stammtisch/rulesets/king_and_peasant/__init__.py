"""King and Peasant."""

from .rules import KingAndPeasant

__all__ = ["KingAndPeasant"]
