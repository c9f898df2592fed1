"""The stream of a game's events."""

from stammtisch.games import narrating
from stammtisch.games.streaming.feed import Page
from stammtisch.games.streaming.feeds import Place
from stammtisch.games.streaming.stream import Stream
from stammtisch.table.access import Role
from stammtisch.table.replies.types import SeenEvent
from stammtisch.words.narrator import Narrator


class EventStream(Stream[SeenEvent]):
    """It leaves none out, and ends with the game."""

    __slots__ = ("narrator",)

    narrator: Narrator | None

    def tell(self, place: Place, page: Page, role: Role) -> list[SeenEvent]:
        unseen = page.entries[place.after_id - page.after_id :]
        batch = narrating.in_full(page.game, role, place.after_id, unseen, self.narrator)
        place.after_id += len(batch)
        if page.reaches_the_end:
            self.is_over = bool(page.game.end_reason)
        else:
            self.follower.wake()
        return batch
