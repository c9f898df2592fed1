"""Cuts a game's log into batches. A batch is recorded before it is sent, so that every retry is the same."""

import itertools
import secrets
from datetime import datetime

import msgspec
from msgspec import Struct

from stammtisch.apps.webhooks.types import Webhook
from stammtisch.games import telling
from stammtisch.games.access import SPECTATOR
from stammtisch.games.replies.types import Event
from stammtisch.games.storage.repository import GameRepository
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.webhooks import OwedWebhooks

MOST_EVENTS = 25
LARGEST_BODY = 20_000  # bytes, as Standard Webhooks advises
ATTEMPTS = 5


class _Record(Struct, array_like=True):
    id: str  # random, since after a failover other events may have these events' ids
    last_id: int
    seat_refs: list[str | None]


class Batch(Struct, frozen=True):
    id: str
    body: bytes
    after_id: int
    last_id: int
    record: bytes
    first_tried_at: int
    oldest_at: int  # when its first event happened
    rest_since: int  # no event after it is older


class Batches:
    def __init__(self, repository: GameRepository, owed: OwedWebhooks, lang: str | None) -> None:
        self._repository = repository
        self._owed = owed
        self._lang = lang

    def next(self, game_id: str) -> Batch | None:
        """None if every event has been delivered."""
        for _ in range(ATTEMPTS):
            after_id, now = self._owed.told(game_id), self._repository.clock()
            opened = self._repository.open(game_id, None, after_id=after_id, entries=MOST_EVENTS + 1)
            game = opened.game
            events = telling.events(
                self._repository.store, game, SPECTATOR, after_id, opened.stored.entries, self._lang
            )
            if not events:
                return None
            refs = [seat.ref for seat in game.seats]
            room = LARGEST_BODY - len(_body(game.id, game.ref, refs, events[:1])) + _size(events[0])
            fitting = sum(size <= room for size in itertools.accumulate(map(_size, events[:MOST_EVENTS])))
            fresh = _Record(f"msg_{secrets.token_hex(16)}", after_id + max(fitting, 1), refs)
            if not (begun := self._owed.begin(game_id, after_id, msgspec.json.encode(fresh), now)):
                continue
            record = msgspec.json.decode(begun[0], type=_Record)
            count = record.last_id - after_id
            if count <= len(events):  # Otherwise another worker has just recorded it, from a later read.
                return Batch(
                    id=record.id,
                    body=_body(game.id, game.ref, record.seat_refs, events[:count]),
                    after_id=after_id,
                    last_id=record.last_id,
                    record=begun[0],
                    first_tried_at=begun[1],
                    oldest_at=_milliseconds(events[0]["at"]),
                    rest_since=_milliseconds(events[count]["at"]) if events[count:] else now,
                )
        raise StoreUnavailable("the webhook's cursor keeps moving")


def _body(game_id: str, ref: str | None, seat_refs: list[str | None], events: list[Event]) -> bytes:
    body: Webhook = {
        "type": "game.events",
        "timestamp": events[-1]["at"],
        "data": {
            "game_id": game_id,
            "ref": ref,
            "seats": [{"seat": seat, "ref": seat_ref} for seat, seat_ref in enumerate(seat_refs)],
            "events": events,
        },
    }
    return msgspec.json.encode(body)


def _size(event: Event) -> int:
    return len(msgspec.json.encode(event)) + len(",.000000")  # It may give the timestamp, which may be so much longer.


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
