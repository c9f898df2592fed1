"""Each game's sentences, by the id of its ruleset. A game that is not here has only those that all games share."""

from stammtisch.words.games.karnoeffel import KarnoeffelNarration
from stammtisch.words.games.king_and_peasant import KingAndPeasantNarration
from stammtisch.words.narration import Narration

NARRATIONS: dict[str, Narration] = {"king_and_peasant": KingAndPeasantNarration(), "karnoeffel": KarnoeffelNarration()}
