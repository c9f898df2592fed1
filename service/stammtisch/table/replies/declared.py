"""What the games declare, put together. A reply has the fields of every game, and those of the others are blank."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec import defstruct
from msgspec.structs import asdict

from stammtisch.rules import RULESETS
from stammtisch.rules.events import Dealt, RoundEnded, TypedEvent
from stammtisch.rules.record import RecordExtras
from stammtisch.rules.state import Result
from stammtisch.table.events import TABLE_EVENTS
from stammtisch.table.replies import types
from stammtisch.table.replies.fields import Field, Fields, blanks, merged
from stammtisch.table.replies.types import RecordedRound

_GAMES = RULESETS.values()
_SHARED: list[type[TypedEvent]] = [*TABLE_EVENTS, Dealt, RoundEnded]
_BY_GAME = {game.id: [*_SHARED, *game.moves.values(), *game.events] for game in _GAMES}
_EVENTS = list(dict.fromkeys(event for events in _BY_GAME.values() for event in events))

# By type, its declarations: games may each add fields of their own to one type.
EVENT_TYPES: dict[str, list[type[TypedEvent]]] = {
    event.type: [other for other in _EVENTS if other.type == event.type] for event in _EVENTS
}
# By game and type of event, the names of its fields.
OWN_FIELDS = {
    game: {event.type: tuple(merged(other for other in events if other.type == event.type)) for event in events}
    for game, events in _BY_GAME.items()
}

# Each type of event gives this a type of its own, so the facts in it cannot collide.
DATA = Field(dict[str, Any], False, "Further facts, which the schema of the event's type describes. Mostly empty.")

_SECTIONS = {game.id: Field(game.section_type, True, f"Set in a game of {game.title}.") for game in _GAMES}

# The fields that these replies have besides those that their own type lists.
GAME_FIELDS: dict[type, Fields] = {
    types.SeenEvent: merged(_EVENTS, but="data") | {"data": DATA},
    types.View: _SECTIONS,
    types.Frame: _SECTIONS,
    RecordedRound: merged([RecordExtras, *(game.record_type for game in _GAMES)]),
    Result: merged([Result, *(game.result_type for game in _GAMES)]),
}
GAME_FIELDS[types.BriefEvent] = GAME_FIELDS[types.SeenEvent]
BLANKS = {reply: blanks(fields) for reply, fields in GAME_FIELDS.items()}


_ADDED_TO_RESULT = [
    (name, Any, blank) for name, blank in BLANKS[Result].items() if name not in Result.__struct_fields__
]
_WholeResult = defstruct("WholeResult", _ADDED_TO_RESULT, bases=(Result,), frozen=True)


def whole_result(result: Result) -> Result:
    """One game's result, with the other games' fields."""
    return cast(Result, _WholeResult(**asdict(result)))


def whole_stored_result(fields: Mapping[str, Any]) -> Result:
    """The same for a result from the log, which stays plain data."""
    return cast(Result, {**BLANKS[Result], **fields})
