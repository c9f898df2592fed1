"""Reads a page of a game's record from its log."""

import itertools
from collections.abc import Iterator

from msgspec import DecodeError

from stammtisch.games.storage import event_log, history
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.games.storage.repository import GameRepository
from stammtisch.table.access import Caller
from stammtisch.table.log import Entry
from stammtisch.table.replies import record, views
from stammtisch.table.replies.types import GameRecord

RECORD_READ = 1000


def page(repository: GameRepository, game_id: str, caller: Caller, cursor: int, limit: int) -> GameRecord:
    first = repository.open(game_id, caller, after_id=cursor, entries=RECORD_READ, past=True)
    game = first.game

    def entries() -> Iterator[tuple[int, Entry]]:
        after_id, batch = cursor, first.stored.entries
        while batch:
            yield from enumerate(map(event_log.decode, batch), after_id + 1)
            after_id += len(batch)
            if after_id >= game.last_event_id:
                return
            batch = history.stretch(repository.store, game, after_id, min(RECORD_READ, game.last_event_id - after_id))

    try:
        found = list(itertools.islice(record.finished_rounds(game, entries()), limit + 1))
    except UNREADABLE as error:
        if not (game.rules.is_built_in or isinstance(error, DecodeError)):
            raise  # A package's own code is likelier to be at fault than the store.
        raise unreadable_event(game.id) from None
    return {
        "id": game.id,
        "ruleset": game.ruleset,
        "options": game.rules.options_in_force(game.state),
        "seats": views.seats(game),
        "rounds": [round for _, round in found[:limit]],
        "next_cursor": str(found[limit][0]) if len(found) > limit else None,
    }
