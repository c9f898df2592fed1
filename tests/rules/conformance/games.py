"""Seeded random games of every ruleset, at every table size, for the properties to be checked on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from stammtisch.rules import RULESETS
from stammtisch.rules.chance import Shuffle, shuffle_with
from stammtisch.rules.events import Event
from stammtisch.rules.moves import Move
from stammtisch.rules.options import Option, OptionValue, OptionValues
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.state import State

GAMES_PER_RULESET = 30
MOVE_LIMIT = 100_000
# With even odds, three duels in four would end before a card is drawn.
WEIGHTS = {"challenge": 2, "accept": 3}
COMING_AND_GOING = 0.015  # the chance before each move of a round, where people drop in
BORED_IN_ROUND = 4


@dataclass(frozen=True)
class Step:
    """One move. With `move` None it is a deal: the first, or one that follows because `got_up` has left a duel.

    People also come and go between the steps, so `before` need not be the `after` of the step before.
    """

    rules: Ruleset
    shuffle: Shuffle
    before: State
    move: Move | None
    after: State
    events: list[Event]
    last_call: bool = False
    got_up: int | None = None

    def again(self, state: State, shuffle: Shuffle | None = None, last_call: bool = False) -> tuple[State, list[Event]]:
        """The same step, taken from another state."""
        shuffle = shuffle or self.shuffle
        if self.move:
            return self.rules.move(state, self.before.turn, self.move, shuffle, last_call or self.last_call)
        return (
            self.rules.deal(state, shuffle) if self.got_up is None else self.rules.get_up(state, self.got_up, shuffle)
        )


def play_out(rules: Ruleset, players: int, options: OptionValues, shuffle: Shuffle, dice: Random) -> list[Step]:
    table = rules.set_up(players, options)
    steps = [Step(rules, shuffle, table, None, *rules.deal(table, shuffle))]
    state = steps[-1].after
    while state.turn is not None:
        assert len(steps) < MOVE_LIMIT, f"This game does not end: {state}"
        if rules.drops_in(state) and dice.random() < (COMING_AND_GOING if state.phase == "play" else 1 / 4):
            state = _come_or_go(rules, state, shuffle, dice, steps)
            continue
        moves = rules.legal_moves(state, state.turn)
        assert moves, f"The seat on turn has no move: {state}"
        [move] = dice.choices(moves, [WEIGHTS.get(move.type, 1) for move in moves])
        if move.type == "give":  # Only one is listed, and any cards will do.
            move = Move("give", tuple(dice.sample(state.hands[state.turn], len(move.cards))))
        last_call = rules.is_endless(state) and state.round >= BORED_IN_ROUND
        after, events = rules.move(state, state.turn, move, shuffle, last_call)
        steps.append(Step(rules, shuffle, state, move, after, events, last_call))
        state = after
    return steps


def _come_or_go(rules: Ruleset, state: State, shuffle: Shuffle, dice: Random, steps: list[Step]) -> State:
    seat = min(state.open_seats, default=state.players)
    if dice.random() < 0.4 and seat < rules.max_players:
        return rules.sit_down(state, seat)
    seat = dice.choice([state.turn, dice.choice(state.taken_seats)])
    after, events = rules.get_up(state, seat, shuffle)
    if after.round != state.round:
        steps.append(Step(rules, shuffle, state, None, after, events, got_up=seat))
    return after


def sampled_values(option: Option) -> list[OptionValue]:
    """Every value, but of a number only the lowest three, which keeps the games short."""
    if option.type == "integer":
        return list(range(option.minimum, option.maximum + 1)[:3])
    return list(option.choices) or [True, False]


@cache
def games(ruleset: str) -> list[list[Step]]:
    rules, dice = RULESETS[ruleset], Random(ruleset)
    sizes = range(rules.min_players, rules.max_players + 1)
    return [
        play_out(
            rules,
            sizes[number % len(sizes)],
            {
                # With dice of its own, a new option leaves the choice of the others as it was.
                option.name: Random(f"{option.name} {number}").choice(sampled_values(option))
                for option in rules.options
                if option.default is not None or number % 2  # Such a default depends on the players.
            },
            shuffle_with(dice.randbytes(32)),
            dice,
        )
        for number in range(GAMES_PER_RULESET)
    ]


def steps(ruleset: str, one_in: int = 1) -> Iterator[Step]:
    """Every step that deals, opens or ends a round or belongs to a duel, and a share of the many others."""
    dice = Random(one_in)
    for game in games(ruleset):
        for step in game:
            before, after = step.before, step.after
            routine = before.phase == after.phase == "play" and before.round == after.round and any(before.played)
            if not routine or dice.randrange(one_in) == 0:
                yield step


def viewers(state: State) -> list[int | None]:
    return [None, *range(state.players)]
