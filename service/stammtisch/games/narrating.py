"""A stretch of a game's events as one role sees them, narrated if a language is asked for."""

from stammtisch.games.storage import history, past_names
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.store.games import GameStore
from stammtisch.table.access import Role
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.replies.events import as_seen_by, briefly
from stammtisch.table.replies.types import BriefEvent, SeenEvent
from stammtisch.words import languages
from stammtisch.words.narrator import Narrator


def events(
    store: GameStore, game: Game, role: Role, after_id: int, stored: list[bytes], lang: str | None = None
) -> list[SeenEvent]:
    """`stored` is the log after `after_id`, as far as it was read together with the game."""
    entries = history.read(store, game, after_id, stored)
    return in_full(game, role, after_id, entries, narrator(store, game, after_id, entries, lang) if entries else None)


def narrator(store: GameStore, game: Game, after_id: int, entries: list[Entry], lang: str | None) -> Narrator | None:
    """One for the events after `after_id`. None without a language that we have."""
    if not lang or (language := languages.find(lang, game.ruleset)) is None:
        return None
    return Narrator(language, game.ruleset, *past_names.at(store, game, after_id, entries))


def in_full(game: Game, role: Role, after_id: int, entries: list[Entry], teller: Narrator | None) -> list[SeenEvent]:
    try:
        seen = [as_seen_by(role, entry, n, game) for n, entry in enumerate(entries, after_id + 1)]
        if teller:
            for event in seen:  # It gets only what the caller gets, so it has nothing to give away.
                event["narration"] = teller.tell(event)
        return seen
    except UNREADABLE:
        raise unreadable_event(game.id) from None


def in_brief(
    store: GameStore, game: Game, role: Role, after_id: int, entries: list[Entry], lang: str | None
) -> list[BriefEvent]:
    try:
        seen = [briefly(role, entry, n, game) for n, entry in enumerate(entries, after_id + 1)]
    except UNREADABLE:
        raise unreadable_event(game.id) from None
    if lang and entries:
        narrated = in_full(game, role, after_id, entries, narrator(store, game, after_id, entries, lang))
        for event, full in zip(seen, narrated, strict=True):
            event["narration"] = full["narration"]
    return seen
