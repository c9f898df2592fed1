"""The one door through which an event leaves."""

from typing import Any, cast

from stammtisch.rules.events import Facts
from stammtisch.table.access import Role
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.replies.declared import BLANKS, OWN_FIELDS, event_facts
from stammtisch.table.replies.types import BriefEvent, SeenEvent
from stammtisch.table.replies.views import moment

_BLANK = BLANKS[SeenEvent]


def as_seen_by(role: Role, entry: Entry, event_id: int, game: Game) -> SeenEvent:
    created_at = game.created_at
    common: SeenEvent = {
        "id": event_id,
        "version": entry.version,
        "type": entry.type,
        "at": moment(created_at + entry.at),
        "turn": entry.turn,
        "turn_deadline": None if entry.deadline is None else moment(created_at + entry.deadline),
        "narration": None,
    }
    return cast(SeenEvent, {**common, **_BLANK, **_known_to(role, entry, event_id, game.ruleset)})


def briefly(role: Role, entry: Entry, event_id: int, game: Game) -> BriefEvent:
    event: dict[str, Any] = {"id": event_id, "type": entry.type, "at": moment(game.created_at + entry.at)}
    known = _known_to(role, entry, event_id, game.ruleset)
    for name in OWN_FIELDS[game.ruleset].get(entry.type, ()):
        event[name] = known.get(name, _BLANK[name])
    return cast(BriefEvent, event)


def _known_to(role: Role, entry: Entry, event_id: int, ruleset: str) -> Facts:
    facts = {"seat": entry.seat, "cards": entry.cards, **entry.facts}
    if role.seat in entry.secrets and event_id >= role.since:
        facts.update(entry.secrets[role.seat])
    return event_facts(ruleset, entry.type, facts)
