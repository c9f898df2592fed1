"""What a player's key can do across tables: list its games, and give way to a new key."""

import random
import time
from collections.abc import Iterator

from stammtisch.games.limits import Limits
from stammtisch.games.lists import STATUSES, GameLists
from stammtisch.games.storage.app_indexes import LEFT, list_of_token
from stammtisch.games.storage.repository import ATTEMPTS, GameRepository
from stammtisch.store.app_lists import AppLists
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.listings import Place
from stammtisch.table import player_keys
from stammtisch.table.access import PLAYER_KEY_PREFIX, SHORTEST_PLAYER_KEY, Caller, digest, is_player_key
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies import views
from stammtisch.table.replies.types import MyGame

AT_ONCE = 100
MOST_PASSES = 10
# A key moves both ways between a seat and those who have left, so that list is read twice.
_PASS = (LEFT, *STATUSES, LEFT)


class PlayerKeys:
    """Anybody can make up keys, so all limits here go by address."""

    def __init__(self, repository: GameRepository, lists: GameLists, entries: AppLists, limits: Limits) -> None:
        self._repository = repository
        self._lists = lists
        self._entries = entries
        self._limits = limits

    def caller(self, token: str | None, address: str) -> Caller:
        """The caller, if they bring a key."""
        if token is None:
            raise Refusal("token_required", "This needs a player's key: send it as `Authorization: Bearer <key>`.")
        caller = Caller.of(token, address)
        if not is_player_key(token):
            self._limits.count_wrong_token(caller)
            raise Refusal(
                "bad_token",
                "This is not a player's key, which starts with {prefix} and has {least} characters or more.",
                prefix=PLAYER_KEY_PREFIX,
                least=SHORTEST_PLAYER_KEY,
            )
        return caller

    def games(
        self, caller: Caller, status: str | None, host: bool | None, before: Place | None, limit: int
    ) -> tuple[list[MyGame], Place | None]:
        """Newest first, and the place to go on from."""
        assert caller.token_hash
        self._limits.count_lookup(caller)
        lists = [list_of_token(caller.token_hash, each) for each in ([status] if status else STATUSES)]
        games, last = self._lists.page(lists, before, limit)
        games = [game for game in games if host in (None, game.host_hash == caller.token_hash)]
        seated = [(game, player_keys.seat_of(game, caller.token_hash)) for game in games]
        return [{**views.summary(game), "you": seat, "your_turn": game.waits_for(seat)} for game, seat in seated], last

    def replace(self, caller: Caller, key: str) -> int:
        """Returns how many games it has changed."""
        assert caller.token_hash
        self._limits.count_lookup(caller)
        if digest(key) == caller.token_hash:
            return 0
        self._limits.count_table_change(caller)
        changed: set[str] = set()
        try:
            # Whoever else has the old key may join or open a game meanwhile, so only an idle pass ends it.
            for _ in range(MOST_PASSES):
                busy, trouble = self._go_through(caller.token_hash, digest(key), changed)
                if not busy:
                    self._repository.store.confirm_all()
                    if trouble:
                        raise trouble
                    return len(changed)
            raise StoreUnavailable("the old key keeps gaining games")
        finally:
            self._limits.charge_table_changes(caller, len(changed))

    def _go_through(self, old_hash: str, new_hash: str, changed: set[str]) -> tuple[bool, Exception | None]:
        """Whether this pass has changed a game, and why it had to leave one as it is. No game stops the rest."""
        busy, trouble = False, None
        for game_id in self._games_of(old_hash):
            try:
                did_change, kept_seat = self._replace_in(game_id, old_hash, new_hash)
            except (Refusal, StoreUnavailable) as error:
                if not (isinstance(error, Refusal) and error.code in ("game_not_found", "game_damaged")):
                    trouble = error
                continue
            if did_change:
                busy = True
                changed.add(game_id)
            if kept_seat:
                trouble = trouble or Refusal(
                    "already_seated",
                    "The new key has another seat in the game {game_id}, so the old key still holds its seat there.",
                    game_id=game_id,
                )
        return busy, trouble

    def _games_of(self, key_hash: str) -> Iterator[str]:
        for status in _PASS:
            before: Place | None = None
            while found := self._entries.newest([list_of_token(key_hash, status)], before, AT_ONCE):
                yield from (game_id for _, game_id in found)
                before = min(found)

    def _replace_in(self, game_id: str, old_hash: str, new_hash: str) -> tuple[bool, bool]:
        """Whether the game has changed, and whether the old key has kept a seat."""
        for attempt in range(ATTEMPTS):
            opened = self._repository.open(game_id, None, past=True)
            game = opened.game
            events = player_keys.replace(game, old_hash, new_hash)
            if events is None or self._repository.commit(game, events, self._repository.clock(), opened.stored.stamp):
                return events is not None, player_keys.seat_of(game, old_hash) is not None
            time.sleep(random.uniform(0, 0.002 * attempt))
        raise StoreUnavailable("the game is changing too fast")
