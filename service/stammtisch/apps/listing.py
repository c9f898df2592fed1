"""Lists an app's games, or for an admin all games."""

from msgspec import Struct

from stammtisch.games.limits import Limits
from stammtisch.games.lists import STATUSES, GameLists
from stammtisch.games.storage.app_indexes import list_name
from stammtisch.store.listings import Place
from stammtisch.table.access import Caller, Role
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies import views
from stammtisch.table.replies.types import Summary


class Filters(Struct, frozen=True):
    all: bool = False
    status: str | None = None
    ref: str | None = None
    seat_ref: str | None = None


class AppListing:
    def __init__(self, lists: GameLists, limits: Limits) -> None:
        self._lists = lists
        self._limits = limits

    def page(
        self, caller: Caller, filters: Filters, before: Place | None, limit: int
    ) -> tuple[list[Summary], Place | None]:
        """Newest first, and the place to go on from."""
        assert caller.app
        self._limits.count_lookup(caller)
        if filters.all and not caller.app.admin:
            raise Refusal("forbidden", "Only an admin may list the games of others.")
        # Nobody can search by another app's refs.
        app = None if filters.all and filters.ref is filters.seat_ref is None else caller.app.name
        statuses = [filters.status] if filters.status else STATUSES
        lists = [list_name(app, status, filters.ref, filters.seat_ref) for status in statuses]
        games, last = self._lists.page(lists, before, limit)
        return [views.summary(game, Role(owner=game.app == caller.app.name)) for game in games], last
