"""Holds what a program hands to a `Table` to the form that the API asks of a request."""

from collections.abc import Mapping, Sequence
from typing import Any

from stammtisch.rules import RULESETS, stacking
from stammtisch.rules.cards import DECK, Cards
from stammtisch.rules.moves import IllegalMove, Move
from stammtisch.rules.options import Option, OptionValues
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.state import State
from stammtisch.table import forms
from stammtisch.table.refusal import Refusal
from stammtisch.table.values import plain, shown

INVALID = "invalid_request"
_MOVE_FIELDS = frozenset(("type", "cards", "args", "version"))


class InvalidTable(ValueError):
    """A table that cannot be opened as asked, or a seat that it does not have."""

    def __init__(self, detail: str, code: str = INVALID) -> None:
        super().__init__(detail)
        self.code = code


def rules_of(ruleset: object) -> Ruleset[Any, Any]:
    if not isinstance(ruleset, str) or ruleset not in RULESETS:
        raise InvalidTable(f"No ruleset is called {shown(ruleset)}. Choose one of: {', '.join(RULESETS)}.")
    return RULESETS[ruleset]


def names_of(rules: Ruleset[Any, Any], players: object) -> list[str]:
    players = plain(players)
    if type(players) is int:
        count = players
    elif isinstance(players, list | tuple) and all(isinstance(name, str) for name in players):
        count = len(players)
    else:
        raise InvalidTable(f"players: Give a number or a list of names, not {shown(players)}.")
    if not rules.min_players <= count <= rules.max_players:
        counts = " to ".join(map(str, sorted({rules.min_players, rules.max_players})))
        raise InvalidTable(f"players: {rules.title} takes {counts}, not {shown(count)}.")
    return [f"Seat {seat}" for seat in range(count)] if isinstance(players, int) else list(map(plain, players))


def options_of(rules: Ruleset[Any, Any], options: object) -> OptionValues:
    """As in a request, None is the same as leaving an option out."""
    if not isinstance(options, Mapping):
        raise InvalidTable(f"options: Give a dict of house rules, not {shown(options)}.")
    known = {option.name: option for option in rules.options}
    chosen = {plain(name): plain(value) for name, value in options.items() if value is not None}
    for name, value in chosen.items():
        if name not in known:
            raise InvalidTable(f"options.{_field(name)}: Not an option of {rules.title}. It has: {', '.join(known)}.")
        if not known[name].takes(value):
            raise InvalidTable(f"options.{name}: Must be {_wanted(known[name])}, not {shown(value)}.")
    return chosen


def _wanted(option: Option) -> str:
    if option.type == "integer":
        return f"a whole number from {option.minimum} to {option.maximum}"
    return "True or False" if option.type == "boolean" else f"one of {', '.join(option.choices)}"


def seed_of(seed: object) -> str | None:
    seed = plain(seed)
    if seed is None or (isinstance(seed, str) and seed and seed.encode(errors="replace").decode() == seed):
        return seed
    raise InvalidTable(f'seed: Give some text, such as "42", not {shown(seed)}.')


def deals_of(rules: Ruleset[Any, Any], state: State, deals: object) -> stacking.Deals:
    def listed(items: object, place: str) -> Sequence[object]:
        items = plain(items)
        if not isinstance(items, list | tuple):
            raise ValueError(f"{place}: Must be a list, not {shown(items)}.")
        return items

    try:
        rounds = [
            [
                _cards(rules, hand, f"deals[{round}][{seat}]")
                for seat, hand in enumerate(listed(hands, f"deals[{round}]"))
            ]
            for round, hands in enumerate(listed(deals, "deals"))
        ]
    except ValueError as fault:
        raise InvalidTable(str(fault)) from None
    if faults := stacking.faults(rules, state, rounds):
        raise InvalidTable(" ".join(f"{place}: {fault}" for place, fault in faults.items()))
    return rounds


def move_of(rules: Ruleset[Any, Any], move: object) -> tuple[Move, int | None]:
    """The move, and the version that it names."""
    try:
        if not isinstance(move, dict | Mapping):
            raise ValueError(f'A move is a dict, such as {{"type": "pass"}}, not {shown(move)}.')
        if not _MOVE_FIELDS.issuperset(move):
            raise ValueError(f"{_field(next(name for name in move if name not in _MOVE_FIELDS))}: Unknown field.")
        kind, cards, version = plain(move.get("type")), move.get("cards"), plain(move.get("version"))
        cards = () if cards is None else _cards(rules, cards, "cards")
        if not isinstance(args := {} if move.get("args") is None else move["args"], dict | Mapping):
            raise ValueError(f"args: Must be a dict, not {shown(args)}.")
        args = {_field(plain(name)): plain(value) for name, value in args.items() if value is not None}
        if version is not None and (type(version) is not int or version < 0):
            raise ValueError(f"version: Must be a whole number, not {shown(version)}.")
        return forms.checked(rules, Move(kind if isinstance(kind, str) else "", cards, args)), version
    except (ValueError, Refusal) as fault:
        raise IllegalMove(INVALID, str(fault)) from None


def _cards(rules: Ruleset[Any, Any], typed: object, place: str) -> Cards:
    typed = plain(typed)
    if not isinstance(typed, list | tuple):
        raise ValueError(f'{place}: Must be a list of cards, such as ["7H", "7S"], not {shown(typed)}.')
    cards = []
    for text in map(plain, typed):
        if not isinstance(text, str) or (card := forms.card_of(rules, text)) is None:
            how = 'rank then suit, such as "2C", "10H" or "QS"' if rules.cards == DECK else "it as a hand shows it"
            raise ValueError(f"{place}: {shown(text)} is not a card. Write {how}.")
        cards.append(card)
    return tuple(cards)


def _field(name: object) -> str:
    return name if isinstance(name, str) else shown(name)
