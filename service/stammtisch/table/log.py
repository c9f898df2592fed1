"""A table's log: what it keeps of an event, and how changes are counted."""

from msgspec import Struct

from stammtisch.rules.cards import Cards
from stammtisch.rules.events import Dealt, Event, Facts
from stammtisch.table import sitters
from stammtisch.table.events import KEEP_THE_VERSION, GameEnded
from stammtisch.table.game import Game
from stammtisch.table.sitters import Sitters


class Entry(Struct, array_like=True):
    """Stored as a JSON array without its trailing defaults, since the log is most of a game's memory.

    Times are milliseconds since the game was created. `turn` and `deadline` are as the whole commit left them.
    """

    type: str
    version: int
    at: int
    stamp: str = ""
    turn: int | None = None
    seat: int | None = None
    cards: Cards = ()
    deadline: int | None = None
    facts: Facts = {}
    secrets: dict[int, Facts] = {}
    names: tuple[str | None, ...] = ()  # now and then, by seat, so that narration never has far to look back
    sitters: Sitters = {}  # with the names

    @property
    def event(self) -> Event:
        return Event(self.type, self.seat, self.cards, self.facts, self.secrets)


def count_in(game: Game, events: list[Event], now: int) -> bool:
    """After each change. Whether it makes a new version."""
    is_new = bool(events) and events[0].type not in KEEP_THE_VERSION
    game.version += is_new
    for event in events:
        game.last_event_id += 1
        game.sitters = sitters.after(event.type, event.seat, event.facts, game.sitters)
        if event.type == GameEnded.type:
            game.finished_at = now
        if event.type in (Dealt.type, GameEnded.type):  # Only here is the event's id known.
            for seat in game.seats:
                if seat.handed_over:
                    seat.handed_over, seat.since = False, game.last_event_id
    return is_new
