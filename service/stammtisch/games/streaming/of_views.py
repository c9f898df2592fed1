"""The stream of one caller's views of a game."""

from stammtisch.games import narrating
from stammtisch.games.storage import history
from stammtisch.games.streaming.feed import Page
from stammtisch.games.streaming.feeds import Place
from stammtisch.games.streaming.stream import Stream
from stammtisch.store.games import GameStore
from stammtisch.table.access import Role
from stammtisch.table.replies import views
from stammtisch.table.replies.types import Update

MOST_EVENTS = 200


def update(store: GameStore, page: Page, role: Role, after_id: int, lang: str | None) -> Update:
    """The view of the page's game, and the newest of the events that led there."""
    game = page.game
    if page.reaches_the_end and page.after_id <= after_id:
        entries = page.entries[after_id - page.after_id :]
    else:
        after_id = max(after_id, game.last_event_id - MOST_EVENTS)
        stored = history.stretch(store, game, after_id, game.last_event_id - after_id)
        entries = history.read(store, game, after_id, stored)
    return {"view": views.view(game, role), "events": narrating.in_brief(store, game, role, after_id, entries, lang)}


class ViewStream(Stream[Update]):
    __slots__ = ()

    def tell(self, place: Place, page: Page, role: Role) -> list[Update]:
        if place.has_seen(page):
            return []
        news = update(self.follower.feeds.repository.store, page, role, place.after_id, self.lang)
        place.after_id = page.game.last_event_id
        return [news]
