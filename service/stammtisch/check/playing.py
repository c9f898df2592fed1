"""A seeded game, step by step, with all that a rule needs to judge each step."""

from typing import Any

from msgspec import Struct, json

from stammtisch.rules import Cards, Event, Move, Ruleset, Shuffle, State, soundness
from stammtisch.rules.chance import secret_from, shuffle_with
from stammtisch.rules.events import Dealt, RoundEnded
from stammtisch.rules.options import OptionValues

BORED_IN_ROUND = 3  # of a game that is played until the last round is called


class Case(Struct, frozen=True):
    """A game as `Table` would play it."""

    players: int
    options: OptionValues
    seed: str
    moves: tuple[tuple[int, Move], ...] = ()


class Shuffled(Struct, frozen=True):
    occasion: str
    deck: Cards
    order: Cards


class Step:
    """The first deal, or a move and all that followed from it. `before` is a copy that the rules have not had."""

    seat: int | None
    move: Move | None
    after: State
    occasions: frozenset[str]

    def __init__(self, rules: Ruleset[Any, Any], case: Case, earlier: "Step | None" = None) -> None:
        self.rules, self.case, self.shuffles = rules, case, list[Shuffled]()
        self.seat, self.move = case.moves[-1] if earlier else (None, None)
        self.before = self.stored(earlier.after if earlier else soundness.set_up(rules, case.players, case.options))
        self.last_call = bool(earlier) and self.before.round >= BORED_IN_ROUND and rules.is_endless(self.before)
        self.shuffle = shuffle_with(secret_from(case.seed))
        self.given = self.fresh()
        self.after, self.events = self.again(self.given, self._noted)
        self.occasions_before: frozenset[str] = earlier.occasions if earlier else frozenset(["seats"])
        self.occasions = self.occasions_before.union(each.occasion for each in self.shuffles)
        self.round_before: list[Event] = earlier.round_so_far if earlier else []

    def fresh(self) -> State:
        return self.stored(self.before)

    def stored(self, state: State) -> State:
        copy: State = json.decode(json.encode(state), type=self.rules.state_type)
        return copy

    def again(
        self, state: State, shuffle: Shuffle | None = None, move: Move | None = None, last_call: bool = False
    ) -> tuple[State, list[Event]]:
        """The same step, but for what is given."""
        shuffle, move = shuffle or self.shuffle, move or self.move
        if move is None or self.seat is None:
            return self.rules.deal(state, shuffle)
        return self.rules.move(state, self.seat, move, shuffle, last_call or self.last_call)

    def _noted(self, occasion: str, deck: Cards) -> Cards:
        self.shuffles.append(Shuffled(occasion, tuple(deck), order := self.shuffle(occasion, deck)))
        return order

    @property
    def deals(self) -> list[Event]:
        return [event for event in self.events if event.type == Dealt.type]

    @property
    def round_ends(self) -> list[Event]:
        return [event for event in self.events if event.type == RoundEnded.type]

    @property
    def round_so_far(self) -> list[Event]:
        return self.events[self.events.index(self.deals[-1]) :] if self.deals else self.round_before + self.events

    @property
    def kind(self) -> object:
        """Steps of a rare kind are all looked at closely."""
        move = self.move and (self.move.type, *self.move.args)
        return self.before.phase, self.after.phase, move, len(self.shuffles), *(event.type for event in self.events)
