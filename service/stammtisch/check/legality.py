"""Listed moves are legal, and all others are refused."""

from collections.abc import Iterator
from random import Random
from typing import Any

from stammtisch.check.failures import RAISES, instead_of_errors, posted
from stammtisch.check.playing import Step
from stammtisch.rules import Cards, IllegalMove, Move, Ruleset, State
from stammtisch.rules.moves import COMMON_REFUSALS
from stammtisch.rules.soundness import DECLARED, Unsound
from stammtisch.table import forms
from stammtisch.table.refusal import Refusal

LISTED = "Listed moves are legal, and all others are refused"
MOST_MADE = 8


def judge(step: Step, dice: Random) -> None:
    rules, state = step.rules, step.after
    if (seat := state.turn) is None:
        return
    listed = rules.legal_moves(state, seat)
    for move in listed:
        if why := why_not(rules, state, move):
            raise Unsound(LISTED, f"Seat {seat} is offered {posted(move)}, which is refused: {why}")
    for move in dice.sample(listed, min(len(listed), MOST_MADE)):
        try:
            rules.move(step.stored(state), seat, move, step.shuffle)
        except IllegalMove as illegal:
            why = f"{illegal} Refuse it in `objection`."
            raise Unsound(LISTED, f"Seat {seat} is offered {posted(move)}, which is refused: {why}") from None
    kinds = {rules.kind_of(Move(move.type, rules.in_order(move.cards), move.args)) for move in listed}
    for move in attempts(rules, state, dice):
        objection = objection_to(move, rules, state)
        if objection is None and rules.kind_of(move) not in kinds:
            raise Unsound(
                LISTED,
                f"Seat {seat} may make {posted(move)}, which is not listed. Refuse it in `objection`, or add it to "
                "`candidates`. If a listed move stands for it, say so in `kind_of`.",
            )
        if objection is not None and objection.code not in (*COMMON_REFUSALS, *rules.refusals):
            raise Unsound(DECLARED, f"{posted(move)} gets `{objection.code}`, which is not among its `refusals`.")
        str(objection)  # Its sentence is filled in only when it is read.


def why_not(rules: Ruleset[Any, Any], state: State, move: Move) -> str | None:
    """What the service would answer to this move of the seat on turn."""
    try:
        objection = rules.objection(state, state.turn or 0, forms.checked(rules, move))
    except Refusal as refusal:
        return str(refusal)
    return None if objection is None else str(objection)


def objection_to(move: Move, rules: Ruleset[Any, Any], state: State) -> IllegalMove | None:
    with instead_of_errors(RAISES, f"Asked about {posted(move)}, `objection`"):
        return rules.objection(state, state.turn or 0, move)


def attempts(rules: Ruleset[Any, Any], state: State, dice: Random) -> Iterator[Move]:
    """Well-formed moves of the seat on turn, legal and not."""
    hand, listed = state.hands[state.turn or 0], rules.legal_moves(state, state.turn)
    near = dice.sample(listed, min(len(listed), 4))
    picks: list[Cards] = [(card,) for card in (*dice.sample(hand, min(len(hand), 8)), *dice.choices(rules.cards, k=3))]
    picks += [tuple(dice.sample(hand, count)) for count in (2, 2, 3, 4) if count <= len(hand)]
    picks += [move.cards + more for move in near for more in ((), move.cards[:1], dice.choice(picks))]
    picks += [move.cards[1:] for move in near]
    for kind in rules.moves:
        declared = rules.args.get(kind, ())
        for cards in filter(None, picks) if forms.types_of(rules)[kind] else [()] * 8:
            chosen = {arg.name: dice.choice(arg.choices) for arg in declared}
            for args in (chosen, *({name: chosen[name] for name in chosen if name != left} for left in chosen)):
                yield Move(kind, rules.in_order(cards), args)
