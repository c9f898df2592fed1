"""Cuts a game's log into batches. A batch is recorded before it is sent, so that every retry is the same."""

import itertools
import secrets
from datetime import datetime

import msgspec
from msgspec import Struct

from stammtisch.app_settings import App
from stammtisch.apps.webhooks.types import Webhook
from stammtisch.games import narrating
from stammtisch.games.storage.repository import GameRepository, game_in, with_its_past
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.webhooks import OwedWebhooks
from stammtisch.table import standings
from stammtisch.table.access import SPECTATOR, Role
from stammtisch.table.events import GameDeleted, GameEnded
from stammtisch.table.game import Game
from stammtisch.table.replies.types import SeenEvent, Standing
from stammtisch.table.replies.views import moment

MOST_EVENTS = 25
LARGEST_BODY = 20_000  # bytes, as Standard Webhooks advises. Only the standings can take one beyond it
ATTEMPTS = 5


class _Record(Struct, array_like=True):
    id: str  # random, since after a failover other events may have these events' ids
    last_id: int
    seat_refs: list[str | None]


class Batch(Struct, frozen=True):
    id: str
    body: bytes | None  # None if the app wants none of its events
    after_id: int
    last_id: int
    record: bytes
    first_tried_at: int
    oldest_at: int  # when its first event happened
    rest_since: int  # no event after it is older


class Batches:
    def __init__(self, repository: GameRepository, owed: OwedWebhooks, app: App) -> None:
        self._store = repository.store.with_the_gone()
        self._clock = repository.clock
        self._owed = owed
        self._app = app

    def next(self, game_id: str) -> Batch | None:
        """None if there is none to send now."""
        past = False
        for _ in range(ATTEMPTS):
            after_id, now = self._owed.told(game_id), self._clock()
            if (stored := self._store.read(game_id, after_id=after_id, entries=MOST_EVENTS + 1, past=past)) is None:
                return None
            game = game_in(self._store, game_id, stored)
            events = narrating.events(self._store, game, SPECTATOR, after_id, stored.entries, self._app.webhook_lang)
            if not events:
                return None
            has_an_end = any(map(_is_an_end, filter(self._is_wanted, events)))
            if has_an_end and game.has_past and game.past is None and not past:
                past = True
                continue
            # They need no record, since nothing changes the standings of a game that has ended or gone.
            final = standings.of(with_its_past(game), Role(owner=True)) if has_an_end else []
            refs = [seat.ref for seat in game.seats]
            fresh = _Record(f"msg_{secrets.token_hex(16)}", after_id + self._fitting(game, refs, final, events), refs)
            if not (begun := self._owed.begin(game_id, after_id, stored.entries, msgspec.json.encode(fresh), now)):
                continue
            recorded, first_tried_at, wait = begun
            if wait > now:  # Another game's success has brought it forward.
                self._owed.put_off(game_id, after_id, wait)
                return None
            record = msgspec.json.decode(recorded, type=_Record)
            count = record.last_id - after_id
            if count <= len(events):  # Otherwise another worker has just recorded it, from a later read.
                wanted = list(filter(self._is_wanted, events[:count]))
                return Batch(
                    id=record.id,
                    body=_body(game, record.seat_refs, final, wanted) if wanted else None,
                    after_id=after_id,
                    last_id=record.last_id,
                    record=recorded,
                    first_tried_at=first_tried_at,
                    oldest_at=_milliseconds(events[0]["at"]),
                    rest_since=_milliseconds(events[count]["at"]) if events[count:] else now,
                )
        raise StoreUnavailable("the webhook's cursor keeps moving")

    def _is_wanted(self, event: SeenEvent) -> bool:
        return self._app.webhook_events is None or event["type"] in self._app.webhook_events

    def _fitting(self, game: Game, refs: list[str | None], final: list[Standing], events: list[SeenEvent]) -> int:
        """How many of these make the next batch. It ends at a restore, since all its events have one `restored_at`."""
        after_id = events[0]["id"] - 1
        most = min([MOST_EVENTS, *(each.after_id - after_id for each in game.restores if each.after_id > after_id)])
        room = LARGEST_BODY - len(_body(game, refs, final, events[:1])) + _size(events[0], final)
        sizes = itertools.accumulate(_size(event, final) if self._is_wanted(event) else 0 for event in events[:most])
        return max(sum(size <= room for size in sizes), 1)


def _body(game: Game, seat_refs: list[str | None], final: list[Standing], events: list[SeenEvent]) -> bytes:
    # Events from before a restore keep the earlier value, so that a receiver which has had them knows them again.
    restores = [moment(each.at) for each in game.restores if each.after_id < events[0]["id"]]
    body: Webhook = {
        "type": "game.events",
        "timestamp": events[-1]["at"],
        "data": {
            "game_id": game.id,
            "ref": game.ref,
            "restored_at": restores[-1] if restores else None,
            "seats": [{"seat": seat, "ref": seat_ref} for seat, seat_ref in enumerate(seat_refs)],
            "events": events,
            "standings": final if any(map(_is_an_end, events)) else [],
        },
    }
    return msgspec.json.encode(body)


def _is_an_end(event: SeenEvent) -> bool:
    return event["type"] in (GameEnded.type, GameDeleted.type)


def _size(event: SeenEvent, final: list[Standing]) -> int:
    brings = len(msgspec.json.encode(final)) if _is_an_end(event) else 0
    return len(msgspec.json.encode(event)) + brings + len(",")


def _milliseconds(moment: str) -> int:
    return round(datetime.fromisoformat(moment).timestamp() * 1000)
