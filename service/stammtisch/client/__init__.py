"""A blocking client of the HTTP API. docs/clients.md is its manual."""

from stammtisch.client.calls import Game, Stammtisch
from stammtisch.client.problem import Problem

__all__ = ["Game", "Problem", "Stammtisch"]
