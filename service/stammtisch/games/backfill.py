"""Goes through all stored games, to enter in an index those that a replica without that index has left."""

import time
from collections.abc import Callable

from stammtisch.games.storage.repository import readable_game_in
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.listings import Listings
from stammtisch.table.game import Game

REST = 4  # times as long as a batch took, so that play does not notice
RETRY_SECONDS = 5


def backfill(listings: Listings, enter: Callable[[Game, bytes], None]) -> None:
    """`enter` gets each game and its stamp, at least once. This outwaits an outage."""
    while True:
        try:
            began = time.monotonic()
            for batch in listings.every_game():
                for game_id, stored in batch:
                    if stored and (game := readable_game_in(game_id, stored)):
                        enter(game, stored.stamp)
                time.sleep((time.monotonic() - began) * REST)
                began = time.monotonic()
            return
        except StoreUnavailable:
            time.sleep(RETRY_SECONDS)
