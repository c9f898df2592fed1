"""The bots of King and Peasant."""

from stammtisch.bots import Bots
from stammtisch.rulesets.king_and_peasant.bots.steady import play_steady
from stammtisch.rulesets.king_and_peasant.bots.strong import WORK, play_strong

BOTS = Bots(play_steady, play_strong, full_search=WORK, one_of_many=("give",))
