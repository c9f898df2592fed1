"""Duels on their own. In a game they are too rare to measure, and `random` mostly waives or declines them."""

from functools import partial
from random import Random

from msgspec.structs import replace

from stammtisch.arena import Standing
from stammtisch.arena.playing import Outcome
from stammtisch.bots import Bot, choose
from stammtisch.rules import RULESETS
from stammtisch.rules.chance import Shuffle, shuffle_with
from stammtisch.rules.moves import Move
from stammtisch.rules.options import OptionValues
from stammtisch.rulesets.king_and_peasant.rules import duel
from stammtisch.rulesets.king_and_peasant.rules.state import KingAndPeasantState

RULES = RULESETS["king_and_peasant"]
KING, PEASANT = 0, 1


def duellist(level: str) -> Bot:
    return partial(choose, level, RULES.id)


def accepted_duel(options: OptionValues, shuffle: Shuffle) -> KingAndPeasantState:
    """The first hand of a duel."""
    state, _ = duel.offer(replace(RULES.set_up(4, options), round=1, king=KING, peasant=PEASANT))
    for seat, word in ((PEASANT, "challenge"), (KING, "accept")):
        state, _ = RULES.move(state, seat, Move(word), shuffle)
    return state


def duels(bot: str, opponent: str, count: int, seed: str) -> Standing:
    """Each run of cards is played as King and as Peasant."""
    standing = Standing(sides=2)
    while standing.rounds < count:
        cards = f"{seed}/{len(standing.deals)}"
        shuffle, dice = shuffle_with(cards.encode()), Random(f"dice/{cards}")
        for seat in (KING, PEASANT):
            state = accepted_duel({}, shuffle)
            while state.phase == "duel":
                move = duellist(bot if state.turn == seat else opponent)(RULES.view(state, state.turn), dice)
                state, _ = RULES.move(state, state.turn, move, shuffle)
            standing.add(Outcome(rounds=1, wins=state.king == seat))
    return standing
