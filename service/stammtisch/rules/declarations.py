"""Holds what a ruleset declares to what the service can serve, before any game of it is opened."""

import inspect
import re
from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec

from stammtisch.rules.cards import as_code
from stammtisch.rules.events import Dealt, Moved, MovedCards, RoundEnded, TypedEvent
from stammtisch.rules.fields import Secret
from stammtisch.rules.ruleset import MOST_SEATS, Ruleset
from stammtisch.rules.state import Result, State

_NAME = re.compile("[a-z][a-z0-9_]{0,39}")
_SHARED_TYPES: dict[str, tuple[Any, ...]] = {"seat": (int, int | None), "cards": (tuple[str, ...], list[str])}
_OF_THE_KIT = (Dealt, RoundEnded, Moved)


class BadDeclaration(Exception):
    pass


def loaded(declared: Any) -> Ruleset[Any, Any]:
    if not (isinstance(declared, type) and issubclass(declared, Ruleset)):
        raise BadDeclaration("It must be a subclass of Ruleset.")
    needed = ("id", "title", "description", "min_players", "max_players")
    if missing := [name for name in needed if not hasattr(declared, name)] + sorted(declared.__abstractmethods__):
        raise BadDeclaration(f"It lacks {', '.join(missing)}.")
    rules: Ruleset[Any, Any] = declared()
    if not rules.is_built_in and (fault := next(_faults(rules), None)):
        raise BadDeclaration(fault)
    return rules


def own_fields(declared: type) -> dict[str, Any]:
    """The types of those that go under `data`, as a reader gets them: a secret may be blank."""
    shared = {name for base in (*_OF_THE_KIT, Result) if issubclass(declared, base) for name in base.__struct_fields__}
    shared |= {"seat", "cards"} if issubclass(declared, TypedEvent) else set()
    hints = get_type_hints(declared, include_extras=True)
    return {name: _as_read(hints[name]) for name in declared.__struct_fields__ if name not in shared}  # type: ignore[attr-defined]


def is_list(hint: Any) -> bool:
    return get_origin(get_args(hint)[0] if get_origin(hint) is Annotated else hint) in (tuple, list)


def _as_read(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return Annotated[_as_read(get_args(hint)[0]), *get_args(hint)[1:]]
    if get_origin(hint) is Secret:
        return told if is_list(told := get_args(hint)[0]) else told | None
    return hint


def _faults(rules: Ruleset[Any, Any]) -> Iterator[str]:
    for name in ("how_to_play", "cards", "phases", "clock_moves", "tallies", "options", "presets", "events"):
        if not isinstance(getattr(rules, name), tuple | list):
            yield f"`{name}` must be a tuple. With one item, that needs a comma."
    if not 1 <= rules.min_players <= rules.max_players <= MOST_SEATS:
        yield f"`min_players` and `max_players` must lie from 1 to {MOST_SEATS}, in that order."
    if len({card.replace("_", "") for card in rules.cards}) < len(rules.cards):
        yield "`cards` lists a card twice. List each once, and give the copies in `pack`."
    for card in rules.cards:
        if as_code(card) != card:
            yield f"{card!r} cannot be a card. Use 1 to 16 capitals, digits and underscores, and 10 for T."
    if {"seating", "over"}.intersection(rules.phases) or not rules.phases:
        yield "`phases` needs at least one, and neither `seating` nor `over`."
    if unknown := set(rules.clock_moves) - set(rules.moves):
        yield f"`clock_moves` names `{min(unknown)}`, which is not among its `moves`."
    if get_type_hints(rules.state_type)["last_round"] != rules.result_type | None:
        yield "`result_type` must be the type of the state's `last_round`, as in `last_round: MyResult | None = None`."
    for field in msgspec.structs.fields(rules.state_type) if type(rules).set_up is Ruleset.set_up else ():
        if field.required and field.name not in State.__struct_fields__:
            yield f"The state's field `{field.name}` needs a default, which it has until the first deal."
    yield from _faults_of_events(rules)
    yield from _faults_of_choices(rules)
    args = [arg.name for declared in rules.args.values() for arg in declared]
    options = [option.name for option in rules.options]
    for name in (rules.id, *rules.phases, *rules.moves, *rules.event_types, *rules.refusals, *args, *options):
        if not _NAME.fullmatch(name):
            yield f"{name!r} cannot be a name in the API. Use up to 40 small letters, digits and underscores."
    # Each of these raises for a type that JSON cannot hold.
    msgspec.json.Decoder(rules.state_type)
    for declared in (rules.result_type, rules.record_type, *rules.event_types.values()):
        msgspec.json.schema_components([rules.section_type, *own_fields(declared).values()])


def _faults_of_events(rules: Ruleset[Any, Any]) -> Iterator[str]:
    listed = [*rules.moves.values(), *rules.events]
    for event in listed:
        if not (
            inspect.isclass(event) and issubclass(event, TypedEvent) and isinstance(getattr(event, "type", 0), str)
        ):
            yield f"{event!r} must be a subclass of TypedEvent that sets `type`, with no annotation."
        for name, hint in get_type_hints(event).items():
            plain = get_args(hint)[0] if get_origin(hint) is Secret else hint
            if name in _SHARED_TYPES and plain not in _SHARED_TYPES[name]:
                yield f"`{event.__name__}.{name}` has one type in all events. Give this field another name."
        if [other.type for other in listed if hasattr(other, "type")].count(event.type) > 1:
            yield f"The event `{event.type}` is declared twice. Each move and each of `events` needs its own `type`."
        if any(event.type == base.type and not issubclass(event, base) for base in (Dealt, RoundEnded)):
            yield f"The event `{event.type}` is the kit's own. Give yours another `type`."
    for move, event in rules.moves.items():
        if not issubclass(event, Moved):
            yield f"The event of the move `{move}` must be a subclass of Moved, MovedCards or MovedFaceDown."
        for name in ("args", *(() if issubclass(event, MovedCards) else ("cards",))):
            if name in event.__struct_fields__:
                yield f"`{event.__name__}.{name}` would be taken for the move's own {name}. Give it another name."


def _faults_of_choices(rules: Ruleset[Any, Any]) -> Iterator[str]:
    for move, args in rules.args.items():
        if move not in rules.moves:
            yield f"`args` names `{move}`, which is not among its `moves`."
        for arg in args:
            if {type(choice) for choice in arg.choices[:1000]} not in ({str}, {int}, {bool}):
                yield f"The choices of the arg `{arg.name}` must be all texts, all whole numbers or all truths."
    for option in rules.options:
        if not option.values:
            yield f"The option `{option.name}` must be a boolean, a string with choices or an integer with limits."
        if option.default is not None and not option.takes(option.default):
            yield f"The option `{option.name}` does not take its own default."
    for preset in rules.presets:
        for name, value in preset.options.items():
            if not any(option.name == name and option.takes(value) for option in rules.options):
                yield f"The preset `{preset.id}` has `{name}: {value}`, which none of its `options` takes."
    if {option.name for option in rules.options} != set(rules.options_type.__struct_fields__):
        yield "The state's field `options` needs a Struct with one field for each of its `options`, and no other."
