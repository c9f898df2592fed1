"""The form that a move must have in a game, before its rules are asked: a known type, known cards, declared args."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any

from stammtisch import bots
from stammtisch.rules import RULESETS
from stammtisch.rules.cards import DECK, Card, as_code
from stammtisch.rules.events import MovedCards
from stammtisch.rules.moves import Arg, Move
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.sentences import Sentence
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.replies.types import SuggestedMove

MOST_FAULTS = 20
NOT_A_CARD = Sentence('Not a card. Write rank then suit as text, such as "2C", "10H" or "QS".')


@cache
def types_of(rules: Ruleset[Any, Any]) -> dict[str, bool]:
    """Each, and whether it takes cards. To a built-in game the other's moves are well formed, and it refuses them."""
    kin = [each for each in RULESETS.values() if each.is_built_in] if rules.is_built_in else [rules]
    return {move: issubclass(told, MovedCards) for each in kin for move, told in each.moves.items()}


def card_of(rules: Ruleset[Any, Any], typed: str) -> Card | None:
    """As people type it, so "red 7" is RED_7."""
    code = typed if typed in rules.places else as_code(typed) or ""
    return code if code in rules.places else _by_letters(rules).get(code)


@cache
def _by_letters(rules: Ruleset[Any, Any]) -> dict[str, Card]:
    return {card.replace("_", ""): card for card in rules.cards}


def not_a_card(rules: Ruleset[Any, Any]) -> Sentence:
    if rules.cards == DECK:
        return NOT_A_CARD
    return Sentence("Not a card of {game}. Write it as a hand shows it.", game=rules.title)


def checked(rules: Ruleset[Any, Any], move: Move, path: str = "") -> Move:
    """With its cards and args as the game writes them. The refusal names each bad field, after `path`."""
    types, faults = types_of(rules), dict[str, Sentence]()
    cards = [card_of(rules, card) for card in move.cards]
    declared = {arg.name: arg for arg in rules.args.get(move.type, ())}
    args = {name: _choice(declared[name], value) if name in declared else None for name, value in move.args.items()}
    if move.type not in types:
        faults["type"] = Sentence("Must be one of: {choices}.", choices=list(types))
    elif types[move.type] and not cards:
        faults["cards"] = Sentence("A {move} needs at least one card.", move=move.type)
    elif cards and all(cards) and not types[move.type]:
        faults["cards"] = Sentence("This move takes no cards: {move} without them.", move=move.type)
    faults |= {f"cards[{place}]": not_a_card(rules) for place, card in enumerate(cards) if card is None}
    for name in [name for name, value in args.items() if value is None]:
        faults[f"args.{name[:60]}"] = one_of(declared[name].choices) if name in declared else Sentence("Unknown field.")
    if faults:
        raise invalid({path + field: fault for field, fault in islice(faults.items(), MOST_FAULTS)})
    return Move(move.type, tuple(filter(None, cards)), args)


def require_some_game(move: Move, path: str = "") -> None:
    """Where the game cannot be read."""
    refusals = []
    for rules in RULESETS.values():
        try:
            checked(rules, move, path)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(RULESETS):
        raise refusals[0] from None


def _choice(arg: Arg, value: object) -> object:
    """None unless it is one. Text is read in any case, and a suit or a card also as cards are."""
    if type(value) is not type(arg.choices[0]):
        return None
    if value in arg.choices:
        return value
    typed = (value.strip().casefold(), (as_code(value) or value).casefold()) if isinstance(value, str) else ()
    return next((choice for choice in arg.choices if str(choice).casefold() in typed), None) if typed else None


def one_of(choices: Sequence[str] | Sequence[int]) -> Sentence:
    if isinstance(choices, range) and choices.step == 1:
        return Sentence("Must be a whole number from {least} to {most}.", least=choices[0], most=choices[-1])
    return Sentence(
        "Must be one of: {choices}.", choices=[str(c).lower() if isinstance(c, bool) else c for c in choices]
    )


def as_posted(move: Move) -> SuggestedMove:
    posted: SuggestedMove = {"type": move.type, "cards": move.cards}
    if move.args:
        posted["args"] = dict(sorted(move.args.items()))
    return posted


def require_levels(rules: Ruleset[Any, Any], by_field: Mapping[str, str | None]) -> None:
    levels = bots.levels_of(rules.id) if any(by_field.values()) else ()
    if lacking := [field for field, level in by_field.items() if level and level not in levels]:
        fault = Sentence("{game} has only these bots: {choices}.", game=rules.title, choices=list(levels))
        raise invalid(dict.fromkeys(lacking, fault))
