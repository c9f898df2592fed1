"""A stretch of a game's events as one role sees them, narrated if a language is asked for."""

from stammtisch.games.access import Role
from stammtisch.games.game import Game
from stammtisch.games.replies.events import all_as_seen_by
from stammtisch.games.replies.types import Event
from stammtisch.games.storage import history, past_names
from stammtisch.store.games import GameStore
from stammtisch.words import languages
from stammtisch.words.narrator import Narrator


def events(
    store: GameStore, game: Game, role: Role, after_id: int, stored: list[bytes], lang: str | None = None
) -> list[Event]:
    """`stored` is the log after `after_id`, as far as it was read together with the game."""
    teller = narrator(store, game, after_id, stored, lang) if stored else None
    return told_by(teller, store, game, role, after_id, stored)


def told_by(
    teller: Narrator | None, store: GameStore, game: Game, role: Role, after_id: int, stored: list[bytes]
) -> list[Event]:
    entries = history.read(store, game, after_id, stored)
    return all_as_seen_by(role, entries, after_id, game.id, game.created_at, teller)


def narrator(store: GameStore, game: Game, after_id: int, stored: list[bytes], lang: str | None) -> Narrator | None:
    """One for the events after `after_id`. None without a language that we have."""
    if not lang or (language := languages.find(lang)) is None:
        return None
    return Narrator(language, game.ruleset, past_names.at(store, game, after_id, stored))
