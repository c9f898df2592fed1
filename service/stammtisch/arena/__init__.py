"""Plays one bot against others on seeded deals, and says how often it wins. docs/bots.md is its manual."""

from stammtisch.arena.contest import BadContest, Contest
from stammtisch.arena.playing import Foul
from stammtisch.arena.running import run
from stammtisch.arena.standing import Standing

__all__ = ["BadContest", "Contest", "Foul", "Standing", "run"]
