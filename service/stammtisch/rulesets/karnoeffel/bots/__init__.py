"""The bots of Karnöffel."""

from stammtisch.bots import Bots
from stammtisch.rulesets.karnoeffel.bots.steady import play_steady
from stammtisch.rulesets.karnoeffel.bots.strong import WORK, play_strong

BOTS = Bots(play_steady, play_strong, full_search=WORK)
