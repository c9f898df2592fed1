"""A game goes, because it is deleted or has expired. One with a webhook says so in a last event."""

from msgspec.structs import replace

from stammtisch.games.storage.repository import ATTEMPTS, GameRepository, readable_game_in
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.lua import EXPIRED, LIVE, SEALED
from stammtisch.table.events import GameDeleted


def delete(repository: GameRepository, game_id: str) -> None:
    _see_off(repository, game_id, only_if_gone=False)


def clear_away(repository: GameRepository, game_id: str) -> None:
    """For a game that may have expired."""
    _see_off(repository, game_id, only_if_gone=True)


def _see_off(repository: GameRepository, game_id: str, only_if_gone: bool) -> None:
    store = repository.store.with_the_gone()
    for _ in range(ATTEMPTS):
        stored = store.read(game_id, past=True)
        if stored and stored.fate == LIVE and only_if_gone:
            return
        game = readable_game_in(store, game_id, stored) if stored and stored.fate != SEALED else None
        # The last event comes with the standings, so a game that has lost its past could never send it.
        if (
            stored
            and game
            and (game.past is not None or not game.has_past)
            and repository.app_indexes.has_webhook(game)
        ):
            now = repository.clock()
            game.expires_at, game.state = min(game.expires_at, now), replace(game.state, turn=None)
            last = GameDeleted({"reason": "expired" if stored.fate == EXPIRED else "deleted"})
            if not repository.commit(game, [last.as_event()], now, stored.stamp):
                continue
            only_if_gone = True  # An import may bring it back at any moment.
        repository.store.delete(game_id, only_if_gone)
        return
    raise StoreUnavailable("the game is changing too fast")
