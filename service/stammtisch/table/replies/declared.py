"""What the games declare, put together.

A reply has the fields of both built-in games, and those that do not apply are blank. A package's go under `data`.
"""

from collections.abc import Mapping
from typing import Any, cast

from stammtisch.rules import RULESETS
from stammtisch.rules.declarations import BadDeclaration, is_list, own_fields
from stammtisch.rules.events import Dealt, Facts, RoundEnded, TypedEvent
from stammtisch.rules.record import RecordExtras
from stammtisch.rules.registry import blaming
from stammtisch.rules.state import Result
from stammtisch.table.events import TABLE_EVENTS
from stammtisch.table.replies import types
from stammtisch.table.replies.fields import Field, Fields, blanks, fields_of, merged
from stammtisch.table.replies.types import RecordedRound

_BUILT_IN = [game for game in RULESETS.values() if game.is_built_in]
PACKAGES = [game for game in RULESETS.values() if not game.is_built_in]
_SHARED: list[type[TypedEvent]] = [*TABLE_EVENTS, Dealt, RoundEnded]
_EVENTS = list(dict.fromkeys([*_SHARED, *(e for game in _BUILT_IN for e in (*game.moves.values(), *game.events))]))
_OF_THE_TABLE = {event.type for event in TABLE_EVENTS}

for _game in PACKAGES:
    with blaming(_game.id):
        if _game.id in {*fields_of(types.View), *fields_of(types.Frame)}:
            raise BadDeclaration(f"A view has a field `{_game.id}` already, so that cannot be its id.")
        for _type in _game.event_types.keys() & _OF_THE_TABLE:
            raise BadDeclaration(f"Every table has an event `{_type}` already. Give yours another `type`.")

# By type, its declarations in the built-in games, which may each add fields of their own to one type.
EVENT_TYPES: dict[str, list[type[TypedEvent]]] = {
    event.type: [other for other in _EVENTS if other.type == event.type] for event in _EVENTS
}
ALL_EVENT_TYPES = {*EVENT_TYPES, *(event_type for game in PACKAGES for event_type in game.event_types)}

# By package and type of event: what goes under `data`, with its blank.
_IN_DATA: dict[str, dict[str, Facts]] = {
    game.id: {
        event_type: {name: () if is_list(hint) else None for name, hint in own_fields(event).items()}
        | ({"args": {}} if event in [game.moves[move] for move in game.args] else {})
        for event_type, event in game.event_types.items()
    }
    for game in PACKAGES
}


def _at_the_top(ruleset: str, event: type[TypedEvent]) -> tuple[str, ...]:
    if (data := _IN_DATA.get(ruleset, {}).get(event.type)) is None:
        return event.__struct_fields__
    return (*(name for name in event.__struct_fields__ if name not in data), *["data"] * bool(data))


# By game and type of event, the names of its fields.
OWN_FIELDS = {
    game.id: {event.type: _at_the_top(game.id, event) for event in (*_SHARED, *game.event_types.values())}
    for game in RULESETS.values()
}

# Each type of event gives this a type of its own, so the facts in it cannot collide.
DATA = Field(dict[str, Any], False, "Further facts, which the schema of the event's type describes. Mostly empty.")
_GAME_DATA = {"data": Field(dict[str, Any], False, "The facts of a game that is not built in. Otherwise empty.")}

_SECTIONS = {game.id: Field(game.section_type, True, f"Set in a game of {game.title}.") for game in _BUILT_IN}

# The fields that these replies have besides those that their own type lists.
GAME_FIELDS: dict[type, Fields] = {
    types.SeenEvent: merged(_EVENTS, but="data") | {"data": DATA},
    types.View: _SECTIONS,
    types.Frame: _SECTIONS,
    RecordedRound: merged([RecordExtras, *(game.record_type for game in _BUILT_IN)]) | _GAME_DATA,
    Result: merged([Result, *(game.result_type for game in _BUILT_IN)]) | _GAME_DATA,
}
GAME_FIELDS[types.BriefEvent] = GAME_FIELDS[types.SeenEvent]
BLANKS = {reply: blanks(fields) for reply, fields in GAME_FIELDS.items()}
NO_SECTIONS = dict.fromkeys(RULESETS)


def event_facts(ruleset: str, event_type: str, facts: Facts) -> Facts:
    """Each where a reply has it. Of a package's, only those go out that it declares today."""
    if event_type == RoundEnded.type:
        facts = facts | {"result": whole_result(ruleset, facts["result"])}
    if ruleset not in _IN_DATA or event_type in _OF_THE_TABLE:
        return facts
    top = {name: facts[name] for name in OWN_FIELDS[ruleset].get(event_type, ("seat", "cards")) if name in facts}
    return top | {
        "data": {name: facts.get(name, blank) for name, blank in _IN_DATA[ruleset].get(event_type, {}).items()}
    }


def whole_result(ruleset: str, fields: Mapping[str, Any]) -> Result:
    """It stays plain data."""
    if ruleset not in _IN_DATA:
        return cast(Result, {**BLANKS[Result], **fields})
    data = dict(fields)
    return cast(Result, BLANKS[Result] | {name: data.pop(name) for name in Result.__struct_fields__} | {"data": data})


def record_facts(ruleset: str, extras: Facts) -> Facts:
    return BLANKS[RecordedRound] | ({"data": extras} if ruleset in _IN_DATA else extras)
