"""A worker's part in an upgrade: it commits old games as they are, which enters them in today's indexes.

From then on no old replica can change them, so today's indexes never hold an entry that is out of date.
"""

import logging
import time
from contextlib import suppress

from msgspec.structs import replace

from stammtisch.games.storage.formats import NEWEST
from stammtisch.games.storage.repository import ATTEMPTS, GameRepository, commit_for, readable_game_in, sound_state_in
from stammtisch.store import scan
from stammtisch.store.app_lists import AppLists
from stammtisch.store.client.retries import RetryingClient, StoreUnavailable
from stammtisch.store.games import Stored
from stammtisch.store.lua import SEALED
from stammtisch.store.old_indexes import OldIndexes
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal

log = logging.getLogger(__name__)

PATROL_SECONDS, LATER_PATROL_SECONDS = 1, 15
REST = 4  # times as long as a batch of the scan took, so that play does not notice
RETRY_SECONDS = 5
SECOND_SCAN_SECONDS = 600  # During a rollout, replicas with the earlier code or settings still open games.


class Upgrade:
    """Any number may run, and be killed at any moment."""

    def __init__(self, repository: GameRepository, client: RetryingClient) -> None:
        self._repository, self._client = repository, client
        self.closed = False
        self._store = repository.store.with_the_gone()
        self._old, self._lists = OldIndexes(client, repository.app_indexes.with_webhook), AppLists(client)

    def keep_taking_over(self) -> None:
        """An old replica can add an entry at any time, but most likely during the rollout that started this worker."""
        rollout_ends = time.monotonic() + SECOND_SCAN_SECONDS
        while not self.closed:
            with suppress(StoreUnavailable):
                self.take_over()
            time.sleep(PATROL_SECONDS if time.monotonic() < rollout_ends else LATER_PATROL_SECONDS)

    def take_over(self) -> None:
        """Empty the old indexes. A game that cannot be read stays there, for when it has been repaired."""
        for game_id in self._old.games():
            self._upgrade(game_id, is_queued=True)

    def scan_twice(self) -> None:
        for pause in (0, SECOND_SCAN_SECONDS):
            time.sleep(pause)
            while True:
                with suppress(StoreUnavailable):
                    self.scan()
                    break
                time.sleep(RETRY_SECONDS)

    def scan(self) -> None:
        """For what no index shows: all other old games, and those that a list lacks."""
        began = time.monotonic()
        for ids in scan.game_ids(self._client):
            for game_id, stored in zip(ids, self._store.read_many(ids), strict=True):
                if stored and stored.fate != SEALED:
                    with suppress(Refusal):
                        self._bring_up_to_date(sound_state_in(game_id, stored), stored)
            time.sleep((time.monotonic() - began) * REST)
            began = time.monotonic()

    def _bring_up_to_date(self, game: Game, stored: Stored) -> None:
        if game.format < NEWEST:
            self._upgrade(game.id, is_queued=False)
        elif self._repository.app_indexes.lists(game):  # An admin may have been set since.
            self._repository.relist(self._lists, game, stored)

    def _upgrade(self, game_id: str, is_queued: bool) -> None:
        try:
            for _ in range(ATTEMPTS):
                if (stored := self._store.read(game_id, past=True)) is None:
                    self._old.remove(game_id, only_if_gone=True)
                if stored is None or (game := readable_game_in(self._store, game_id, stored)) is None:
                    return
                if self._store_again(game, stored, is_queued):
                    if is_queued:
                        self._old.remove(game_id)
                    return
        except StoreUnavailable:
            raise
        except Exception:  # One broken game must not stop the rest.
            log.exception("A game could not be upgraded. It is tried again.", extra={"facts": {"game": game_id}})

    def _store_again(self, game: Game, stored: Stored, is_queued: bool) -> bool:
        """False if it has changed since it was read."""
        indexes, had_webhook = self._repository.app_indexes, game.webhook
        # An app that has gained a webhook is not to hear of every game that it ever had.
        if is_queued or game.app not in indexes.with_webhook:
            game.webhook = indexes.has_webhook(game)
        if game.format == NEWEST and game.webhook == had_webhook:
            return True
        indexes.warn_if_unsent(game)
        commit = commit_for(game, [], self._repository.clock(), indexes, stored.stamp)
        if stored.fate == SEALED:  # It has had its last event, and only the webhook is left.
            commit = replace(
                commit, seals=True, listed=None, due=None, in_lobby_since=None, unfinished=None, watchable_since=None
            )
        return self._store.commit(game.id, commit)
