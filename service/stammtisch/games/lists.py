"""Pages through the lists in which apps and players' keys find their games, and keeps those lists true."""

import time
from contextlib import suppress

from stammtisch.games import deleting
from stammtisch.games.storage.repository import GameRepository, keep_times, readable_game_in
from stammtisch.settings import Settings
from stammtisch.store.app_lists import AppLists
from stammtisch.store.census import Census
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.listings import Place
from stammtisch.table.game import Game

# In the order in which a game goes through them and the lists are read, so that one which moves on is not missed.
STATUSES = ("waiting", "playing", "finished")
MOST_READS = 10  # of a page that keeps meeting games which are gone. It is then short
SWEEP_SECONDS = 10
SWEEP_SECONDS_WITHOUT_APPS = 300  # Only a webhook waits to hear of an expiry, and hosted Redis may bill each command.


class GameLists:
    def __init__(self, repository: GameRepository, lists: AppLists, census: Census, settings: Settings) -> None:
        self._repository = repository
        self._lists, self._census = lists, census
        seldom = min(SWEEP_SECONDS_WITHOUT_APPS, min(keep_times(settings).values()) / 1000)
        self._sweep_seconds = SWEEP_SECONDS if settings.apps else max(SWEEP_SECONDS, seldom)

    def page(self, lists: list[str], before: Place | None, limit: int) -> tuple[list[Game], Place | None]:
        """Of these lists together, newest first, and the place to go on from."""
        games: list[Game] = []
        for _ in range(MOST_READS):
            found = self._lists.newest(lists, before, limit + 1)
            games += self._still_in(lists, found)
            before = min(found) if len(found) > limit else None
            if before is None or len(games) > limit:
                break
        if len(games) > limit:
            before = (games[limit - 1].created_at, games[limit - 1].id)
        return games[:limit], before

    def sweep(self) -> None:
        """Redis removes a game that expires, and leaves its entries. Nor does it tell a webhook."""
        self._census.drop_expired(self._repository.clock())
        while ids := self._lists.maybe_expired(now := self._repository.clock()):
            for game_id in self._lists.drop_if_gone(ids, now):
                deleting.clear_away(self._repository, game_id)

    def keep_swept(self) -> None:
        while True:
            time.sleep(self._sweep_seconds)
            with suppress(StoreUnavailable):
                self.sweep()

    def _still_in(self, lists: list[str], found: dict[Place, str]) -> list[Game]:
        """Those that belong in one of these lists. What is out of date among the entries is mended."""
        games, gone = [], []
        ids = [game_id for _, game_id in found]
        for game_id, name, stored in zip(ids, found.values(), self._repository.store.read_many(ids), strict=True):
            if stored is None:
                gone.append(game_id)
            elif game := readable_game_in(self._repository.store, game_id, stored):
                own = self._repository.app_indexes.lists(game)
                if name not in own:
                    self._repository.relist(self._lists, game, stored)
                if not set(lists).isdisjoint(own):
                    games.append(game)
        self._lists.drop_if_gone(gone, self._repository.clock())
        return games
