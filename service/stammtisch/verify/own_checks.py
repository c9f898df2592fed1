"""What a replay asks of a game besides its rules. Only a move whose cards no event shows needs an answer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from stammtisch.rules.cards import Cards
from stammtisch.rules.events import Event
from stammtisch.rules.moves import Move
from stammtisch.rules.ruleset import Ruleset
from stammtisch.verify import replies


class OwnChecks:
    # By type of event: what a player would call the thing that it tells of, and what it is counted as.
    topics: ClassVar[Mapping[str, str]] = {}
    counted: ClassVar[Mapping[str, str]] = {}
    hidden_cards: ClassVar[str] = "a hidden move"

    def hides_cards(self, state: Any, move: Move) -> bool:
        return False

    def recorded_cards(self, round: int, recorded: replies.Json) -> Cards:
        """Those of the move that hides them."""
        raise NotImplementedError

    def possible_cards(self, state: Any, later: Sequence[replies.ToldEvent]) -> Iterator[Cards]:
        """Guesses at them in a round that was cut short: at least one guess, and one that fits if any does."""
        raise NotImplementedError

    def before_move(
        self, rules: Ruleset[Any, Any], state: Any, events: Sequence[Event], recorded: replies.Json
    ) -> None:
        """Check a part of the record early, so that its fault is not blamed on a move that follows from it."""

    def after_round(self, round: int, extras: Any, recorded: replies.Json) -> None:
        """Name a fault in the game's own fields of the record more closely than by the field."""
