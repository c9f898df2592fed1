"""Plays seeded games in search of a broken rule, and then for a shorter play that breaks it."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

from msgspec import MsgspecError
from msgspec.structs import replace

from stammtisch import bots
from stammtisch.check import course, elsewhere, installed, legality, secrecy
from stammtisch.check.failures import RAISES, Failure, instead_of_errors
from stammtisch.check.playing import Case, Step
from stammtisch.rules import RULESETS, IllegalMove, Move, Option, Ruleset, soundness
from stammtisch.rules.options import OptionValue
from stammtisch.rules.soundness import ENDS, STORED, Unsound

GAMES = 30
LONGEST_GAME = 20_000  # moves
OF_EACH_KIND = 30  # So many steps of one kind are looked at closely, and after that one in as many.
SHORTENING = 1500  # steps for each way of looking for a shorter play. One with many moves counts for more.
ELSEWHERE = 5, 300  # games, and moves of each, that another process plays again

Judge = Callable[[Step, Random], None]
Player = Callable[[Step, Random], Move]


class Search:
    def __init__(self, rules: Ruleset[Any, Any]) -> None:
        self._rules, self._is_installed = rules, RULESETS.get(rules.id) is rules
        self._judges: list[Judge] = [course.storing, course.repeating, course.rounds, legality.judge, secrecy.judge]
        self._judges += [installed.bots_move, installed.sentences] if self._is_installed else []
        self._failures: dict[str, Failure] = {}
        self._kinds = Counter[object]()
        self._seen = set[str]()
        self.games = self.moves = 0

    def unseen(self) -> list[str]:
        """What is declared and never came up, so that its code is unchecked."""
        declared = {"event": self._rules.event_types, "phase": self._rules.phases, "tally": self._rules.tallies}
        return [
            each for kind in declared for name in declared[kind] if (each := f"the {kind} `{name}`") not in self._seen
        ]

    def run(self, games: int) -> list[Failure]:
        cases = [self._play(self._case(number), _at_random) for number in range(games)]
        # Sleepers and stand-ins must not keep a round going for ever either.
        for number in range(min(games, 3)):
            self._play(self._case(number), self._by_the_clock, "by the clock")
            self._play(self._case(number), self._by_a_stand_in, "by stand-ins")
        for failure in list(self._failures.values()):
            if failure.can_be_shorter:
                self._shorten(failure.rule)
        if self._is_installed and not self._failures:
            again = [replace(case, moves=case.moves[: ELSEWHERE[1]]) for case in cases[: ELSEWHERE[0]]]
            if case := elsewhere.first_difference(self._rules.id, again):
                self._note(Unsound(course.REPEATS, "It goes otherwise in another process. Sort any set."), case)
        return list(self._failures.values())

    def _case(self, number: int) -> Case:
        """Every size of table in turn: first with the defaults, then with each preset, then with any house rules."""
        rules, dice = self._rules, Random(number)
        sizes = range(rules.min_players, rules.max_players + 1)
        named = [{}, *(preset.options for preset in rules.presets)]
        sampled = {option.name: dice.choice(self._values(option)) for option in rules.options}
        return Case(sizes[number % len(sizes)], named[number] if number < len(named) else sampled, str(number))

    def _values(self, option: Option) -> list[OptionValue]:
        """Of a number the lowest, which keep the games short, and one that is high."""
        if option.type != "integer":
            return list(option.values)
        return [*option.values[:3], *(() if option.name == self._rules.length else option.values[:50][-1:])]

    def _play(self, case: Case, player: Player, how: str = "at random") -> Case:
        dice, step = Random(case.seed), self._step(case, None)
        self.games += 1
        while step and (seat := step.after.turn) is not None:
            if len(step.case.moves) >= (100 if ENDS in self._failures else LONGEST_GAME):
                detail = f"Played {how}, it is still in round {step.after.round} after {LONGEST_GAME:,} moves."
                self._failures.setdefault(ENDS, Failure(ENDS, detail, step.case, can_be_shorter=False))
                break
            self.moves += 1
            case = replace(case, moves=(*case.moves, (seat, player(step, dice))))
            step = self._step(case, step)
        return case

    def _by_the_clock(self, step: Step, dice: Random) -> Move:
        listed = self._rules.legal_moves(step.after, step.after.turn)
        return next((m for m in listed if m.type in self._rules.clock_moves), None) or self._by_a_stand_in(step, dice)

    def _by_a_stand_in(self, step: Step, dice: Random) -> Move:
        with suppress(Unsound):  # A bot's faults have their own judge.
            if self._is_installed:
                return installed.move_of(bots.stand_in(self._rules.id), step, dice)
        return _at_random(step, dice)

    def _step(self, case: Case, earlier: Step | None, only: str | None = None) -> Step | None:
        """None if the game cannot go on from here. With `only`, it is judged by the judge of that broken rule."""
        try:
            with instead_of_errors(RAISES, "The ruleset", but=(IllegalMove, MsgspecError)):
                step = Step(self._rules, case, earlier)
                soundness.require(self._rules, step.after, step.events)
        except IllegalMove as illegal:
            self._note(
                Unsound(legality.LISTED, f"IllegalMove is raised, and `objection` must return it: {illegal}"), case
            )
        except MsgspecError as error:
            self._note(Unsound(STORED, f"It does not fit its types: {error}."), case)
        except Unsound as unsound:
            self._note(unsound, case)
        else:
            self._judge(step, self._judges_of(step) if only is None else filter(None, [self._failures[only].judge]))
            return step
        return None

    def _judges_of(self, step: Step) -> list[Judge]:
        self._seen.update(f"the event `{event.type}`" for event in step.events)
        self._seen.update(f"the tally `{tally}`" for event in step.events for _, tally in self._rules.tallied(event))
        self._seen.add(f"the phase `{step.after.phase}`")
        self._kinds[step.kind] += 1
        seen = self._kinds[step.kind]
        return [course.dealing, *self._judges * (seen <= OF_EACH_KIND or not seen % OF_EACH_KIND)]

    def _judge(self, step: Step, judges: Iterable[Judge]) -> None:
        case = step.case
        for judge in judges:
            try:
                with instead_of_errors(RAISES, "The ruleset"):
                    judge(step, Random(f"{case.seed}/{len(case.moves)}"))
            except Unsound as unsound:
                self._note(unsound, case, judge)

    def _note(self, unsound: Unsound, case: Case, judge: Judge | None = None) -> None:
        known = self._failures.get(unsound.rule)
        if known is None or len(case.moves) < len(known.case.moves):
            self._failures[unsound.rule] = Failure(unsound.rule, unsound.detail, case, judge=judge)

    def _shorten(self, rule: str) -> None:
        """First among other deals, and then through all the plays of the best, shortest first."""
        for steps in (self._short_games(rule), self._all_plays(rule)):
            work = 0
            for step in steps:
                work += 1 + (len(self._rules.legal_moves(step.after, step.after.turn)) // 20 if step else 0)
                if work >= SHORTENING:
                    break

    def _is_shorter(self, moves: int, rule: str) -> bool:
        return moves < len(self._failures[rule].case.moves)

    def _short_games(self, rule: str) -> Iterator[Step | None]:
        for number in count():
            if not self._is_shorter(0, rule):
                return
            case = replace(self._failures[rule].case, seed=f"short-{number}", moves=())
            dice, step = Random(number), self._step(case, None, rule)
            yield step
            while step and (seat := step.after.turn) is not None and self._is_shorter(len(case.moves) + 1, rule):
                case = replace(case, moves=(*case.moves, (seat, _at_random(step, dice))))
                step = self._step(case, step, rule)
                yield step

    def _all_plays(self, rule: str) -> Iterator[Step | None]:
        waiting = deque([self._step(replace(self._failures[rule].case, moves=()), None, rule)])
        while waiting:
            if (step := waiting.popleft()) and (seat := step.after.turn) is not None:
                for move in self._rules.legal_moves(step.after, seat):
                    if not self._is_shorter(len(step.case.moves) + 1, rule):
                        return
                    waiting.append(self._step(replace(step.case, moves=(*step.case.moves, (seat, move))), step, rule))
                    yield waiting[-1]


def _at_random(step: Step, dice: Random) -> Move:
    return dice.choice(step.rules.legal_moves(step.after, step.after.turn))
