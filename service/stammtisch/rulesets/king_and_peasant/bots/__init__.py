"""The bots of King and Peasant."""

from stammtisch.bots import Bots

from .steady import play_steady
from .strong import WORK, play_strong

BOTS = Bots(play_steady, play_strong, full_search=WORK, one_of_many=("give",))
