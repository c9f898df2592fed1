"""Seats a caller with strangers who want the same game."""

from msgspec import Struct
from msgspec.structs import replace

from stammtisch import metrics
from stammtisch.games.limits import Limits
from stammtisch.games.opening import first_use, new_game_id_in, refuse_refs
from stammtisch.games.storage import pools
from stammtisch.games.storage.pools import Pool
from stammtisch.games.storage.repository import GameRepository, Opened
from stammtisch.games.storage.table_keys import RequestKey, TableKey
from stammtisch.games.waiting_line import WaitingLine
from stammtisch.rules.options import OptionValues
from stammtisch.store import keys
from stammtisch.store.app_lists import AppLists
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table import quick_tables, setting_up
from stammtisch.table.access import SPECTATOR, Caller, digest, new_token
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies.types import QuickSeat
from stammtisch.table.setting_up import Guest

# One is lost only to another process that seats somebody, so even among a hundred of them nobody needs so many.
ATTEMPTS = 2000


class Wish(Struct, frozen=True, kw_only=True):
    ruleset: str
    options: OptionValues
    seats: int
    guest: Guest
    bots_after_seconds: int


class _Request:
    """One caller's, with the lists that it concerns."""

    def __init__(self, caller: Caller, wish: Wish, own_token: str | None, key: RequestKey | None) -> None:
        app = caller.app.name if caller.app else None
        self.caller, self.wish, self._own_token = caller, wish, own_token
        self.pool = pool = Pool(app, wish.ruleset, wish.options, wish.seats)
        self.keyed = TableKey.for_tokens("quick", caller, key, (wish, own_token and digest(own_token)))
        self.token = self.draw_token()
        self.of_key = [pools.list_of_request(app, self.keyed.key)] if self.keyed else []
        self.of_person = [pool.with_ref(wish.guest.ref)] if wish.guest.ref else []
        self.of_person += [pool.with_token(digest(own_token))] if own_token else []

    def draw_token(self) -> str:
        return self._own_token or (self.keyed.tokens() if self.keyed else new_token)("seat")


class QuickPlay:
    def __init__(self, repository: GameRepository, limits: Limits, lists: AppLists) -> None:
        self._repository = repository
        self._limits = limits
        self._lists = lists
        self._lines = [WaitingLine() for _ in range(keys.SHARDS)]

    def seat(self, caller: Caller, wish: Wish, token: str | None, key: RequestKey | None) -> QuickSeat:
        if not caller.app:
            caller = replace(caller, token_hash=None)  # No other token has a say in opening a table.
            refuse_refs({"ref": wish.guest.ref})
        request = _Request(caller, wish, token, key)
        # In all shards, since the key may have been used for another pool.
        for _, game_id in self._lists.newest(request.of_key, None, 1):
            if first := self._first_reply(game_id, request):
                return first
        self._limits.count_opening(caller)
        with self._lines[request.pool.shard].turn():
            for _ in range(ATTEMPTS):
                if seated := self._attempt(request):
                    return seated
        raise StoreUnavailable("the tables are changing too fast")

    def _attempt(self, request: _Request) -> QuickSeat | None:
        pool, wish = request.pool, request.wish
        names = [*request.of_key, *request.of_person, pool.with_room()]
        if found := self._lists.oldest_in_first_of(pool.shard, names):
            name, game_id = found
            if name in request.of_key:
                return self._first_reply(game_id, request)
            if (opened := self._table_in(name, game_id)) is None:
                return None
            if not set(request.of_key).isdisjoint(opened.game.whole_past().requests):  # A copy has just been seated.
                return self._first_reply(game_id, request)
            return self._sit_down(request, opened.game, opened.stored.stamp)
        game_id, now = new_game_id_in(pool.shard), self._repository.clock()
        game = quick_tables.create(
            game_id, pool.app, pool.ruleset, pool.options, pool.seats, wish.bots_after_seconds * 1000, now
        )
        return self._sit_down(request, game, b"")

    def _table_in(self, name: str, game_id: str) -> Opened | None:
        """None, with the list mended, if it no longer belongs there."""
        try:
            opened = self._repository.open(game_id, None, past=True)
        except Refusal as refusal:
            if refusal.code == "game_not_found":
                self._lists.drop_if_gone([game_id], self._repository.clock())
            elif refusal.code == "game_damaged":
                self._lists.strike(name, game_id)
            else:
                raise
            return None
        if name in pools.lists_of(opened.game):
            return opened
        self._repository.relist(self._lists, opened.game, opened.stored)
        return None

    def _sit_down(self, request: _Request, game: Game, stamp: bytes) -> QuickSeat | None:
        """With no stamp the table is new. None if somebody else was quicker."""
        now, keyed, guest = self._repository.clock(), request.keyed, request.wish.guest
        # The commit fails if a table has come into one of these lists since they were read.
        if_empty = list(request.of_key)
        if quick_tables.seat_held(game, request.token, guest.ref) is None:
            if_empty += request.of_person + ([] if stamp else [request.pool.with_room()])
        events = [] if stamp else setting_up.open_table(game, now)
        seat, seated = quick_tables.seat(game, guest, request.token, now)
        events += seated
        if not stamp and not request.wish.bots_after_seconds:
            events += quick_tables.call_bots(game, now)
        uses = None
        if keyed:
            keyed.use.seated = seat
            uses = keyed.key, keyed.added_to(b"", game, request.caller, SPECTATOR)
            game.whole_past().requests += request.of_key
        if events or uses:
            stands = self._repository.commit(game, events, now, stamp, uses, if_empty)
        else:
            stands = self._repository.store.confirm(game.id, stamp)
        if stands and not stamp:
            metrics.GAMES.labels(game.ruleset).inc()
        return {"game_id": game.id, "seat": seat, "token": request.token} if stands else None

    def _first_reply(self, game_id: str, request: _Request) -> QuickSeat | None:
        """None if that table has gone, and the key with it."""
        assert request.keyed
        if (game := first_use(self._repository, game_id, request.caller, request.keyed)) is None:
            self._lists.drop_if_gone([game_id], self._repository.clock())
            return None
        token = request.draw_token()
        now_at = quick_tables.seat_held(game, token, None)  # An app's early start renumbers the seats.
        seat = request.keyed.use.seated if now_at is None else now_at
        assert seat is not None
        return {"game_id": game_id, "seat": seat, "token": token}
