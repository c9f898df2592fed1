"""The kit for a ruleset's author: a state and a move in, a new state and events out. No clock, store or HTTP."""

from typing import TYPE_CHECKING, Any

from stammtisch.rules.cards import DECK, JOKER, RANK, RANKS, SUIT, SUITS, Cards, CardValue, without
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Event, Moved, MovedCards, MovedFaceDown, Passed, Played, TypedEvent
from stammtisch.rules.fields import Secret, about
from stammtisch.rules.moves import Arg, IllegalMove, Move, not_held
from stammtisch.rules.options import Option, Preset
from stammtisch.rules.record import RecordExtras
from stammtisch.rules.rounds import put_down
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.sentences import Sentence
from stammtisch.rules.state import Play, Result, State, View, with_item

# fmt: off
__all__ = [  # noqa: RUF022
    "Ruleset", "State", "View", "Play", "Result", "RecordExtras", "Option", "Preset", "Shuffle",
    "Move", "Arg", "IllegalMove", "not_held", "put_down", "with_item", "without",
    "Event", "TypedEvent", "Moved", "MovedCards", "MovedFaceDown", "Played", "Passed", "Secret", "about", "Sentence",
    "Cards", "CardValue", "DECK", "JOKER", "RANK", "RANKS", "SUIT", "SUITS",
]
# fmt: on

if TYPE_CHECKING:
    RULESETS: dict[str, Ruleset[Any, Any]]
else:

    def __getattr__(name: str) -> Any:
        # Found on first use, since every ruleset imports this package.
        if name != "RULESETS":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from stammtisch.rules.registry import installed

        return installed()
