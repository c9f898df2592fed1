"""Lists public games: those that wait for players, and those that can be watched."""

from stammtisch.games.limits import Limits
from stammtisch.games.storage.repository import in_lobby, readable_game_in, watchable_since
from stammtisch.games.streaming.presence import Presence
from stammtisch.store.games import GameStore, Stored
from stammtisch.store.listings import Listings, Place
from stammtisch.table.access import Caller
from stammtisch.table.game import Game
from stammtisch.table.replies import views
from stammtisch.table.replies.types import Summary

# Most tables may be passed over. One request looks at so many, so many at a time.
MOST_LOOKED_AT, LOOKED_AT_ONCE = 600, 200


class Lobby:
    def __init__(self, listings: Listings, store: GameStore, presence: Presence, limits: Limits) -> None:
        self._listings = listings
        self._store = store
        self._presence = presence
        self._limits = limits

    def page(
        self,
        caller: Caller,
        before: Place | None,
        limit: int,
        status: str = "waiting",
        online: bool = False,
        ruleset: str | None = None,
    ) -> tuple[list[Summary], Place | None]:
        """Newest first, and the place to go on from."""
        self._limits.count_lookup(caller)
        games: list[Game] = []
        step = max(LOOKED_AT_ONCE, limit) if online or ruleset else limit
        for _ in range(MOST_LOOKED_AT // LOOKED_AT_ONCE):
            found = self._listings.page(status, before, step + 1)
            listed = [game for (_, game_id), stored in found[:step] if (game := self._listed(status, game_id, stored))]
            listed = [game for game in listed if ruleset in (None, game.ruleset)]
            games += self._presence.with_somebody_online(listed) if online else listed
            before = found[step - 1][0] if len(found) > step else None
            if len(games) > limit:
                before = (games[limit - 1].created_at, games[limit - 1].id)
            if before is None or len(games) >= limit:
                break
            step = LOOKED_AT_ONCE
        return [views.summary(game) for game in games[:limit]], before

    def _listed(self, status: str, game_id: str, stored: Stored | None) -> Game | None:
        """It may have changed since the list was read."""
        game = stored and readable_game_in(self._store, game_id, stored)
        return game if game and (in_lobby(game) if status == "waiting" else watchable_since(game)) else None
