"""The bots of Karnöffel."""

from stammtisch.bots import Bots

from .steady import play_steady
from .strong import WORK, play_strong

BOTS = Bots(play_steady, play_strong, full_search=WORK)
