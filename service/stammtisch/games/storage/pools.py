"""The lists in which quick play finds its tables. They are kept among the apps' lists."""

from msgspec import Struct

from stammtisch.games.storage import formats
from stammtisch.games.storage.idempotency import short_hash
from stammtisch.rules.options import OptionValues
from stammtisch.store.keys import shard_of
from stammtisch.table import quick_tables
from stammtisch.table.game import Game


class Pool(Struct, frozen=True):
    """Callers who may sit together. All its tables are in one shard, so that a commit can see the others."""

    app: str | None
    ruleset: str
    options: OptionValues
    seats: int

    @property
    def shard(self) -> int:
        return shard_of(self.with_room())

    def with_room(self) -> str:
        return self._list()

    def with_token(self, token_hash: str) -> str:
        return self._list("token", token_hash)

    def with_ref(self, ref: str) -> str:
        return self._list("ref", ref)

    def _list(self, *wanted: str) -> str:
        return _name(self.app, self.ruleset, sorted(self.options.items()), self.seats, *wanted)


def list_of_request(app: str | None, hashed_key: str) -> str:
    """It holds the table at which a caller was seated under this idempotency key, in whichever pool."""
    return _name(app, hashed_key)


def lists_of(game: Game) -> list[str]:
    """A rematch is in none: it waits for its own people."""
    if not quick_tables.waits(game) or game.previous_game_id:
        return []
    pool = Pool(game.app, game.ruleset, game.chosen_options, len(game.seats))
    lists = [pool.with_room()] if quick_tables.has_room(game) else []
    for seat in game.seats:
        if seat.token_hash:
            lists += [pool.with_token(seat.token_hash), *([pool.with_ref(seat.ref)] if seat.ref else [])]
    return lists


def _name(*parts: object) -> str:
    return short_hash(formats.encode({"quick": parts}).decode(), 12).decode()
