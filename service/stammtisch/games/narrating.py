"""A stretch of a game's events as one role sees them, narrated if a language is asked for."""

from stammtisch.games.storage import history, past_names
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.store.games import GameStore
from stammtisch.table.access import Role
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.replies.events import as_seen_by
from stammtisch.table.replies.types import SeenEvent
from stammtisch.words import languages
from stammtisch.words.narrator import Narrator


def events(
    store: GameStore, game: Game, role: Role, after_id: int, stored: list[bytes], lang: str | None = None
) -> list[SeenEvent]:
    """`stored` is the log after `after_id`, as far as it was read together with the game."""
    teller = narrator(store, game, after_id, stored, lang) if stored else None
    return told_by(teller, store, game, role, after_id, stored)


def told_by(
    teller: Narrator | None, store: GameStore, game: Game, role: Role, after_id: int, stored: list[bytes]
) -> list[SeenEvent]:
    entries = history.read(store, game, after_id, stored)
    return all_as_seen_by(role, entries, after_id, game.id, game.created_at, teller)


def narrator(store: GameStore, game: Game, after_id: int, stored: list[bytes], lang: str | None) -> Narrator | None:
    """One for the events after `after_id`. None without a language that we have."""
    if not lang or (language := languages.find(lang, game.ruleset)) is None:
        return None
    return Narrator(language, game.ruleset, *past_names.at(store, game, after_id, stored))


def all_as_seen_by(
    role: Role, entries: list[Entry], after_id: int, game_id: str, created_at: int, narrator: Narrator | None = None
) -> list[SeenEvent]:
    try:
        events = [as_seen_by(role, entry, event_id, created_at) for event_id, entry in enumerate(entries, after_id + 1)]
        if narrator:
            for event in events:  # It gets only what the caller gets, so it has nothing to give away.
                event["narration"] = narrator.tell(event)
        return events
    except UNREADABLE:
        raise unreadable_event(game_id) from None
