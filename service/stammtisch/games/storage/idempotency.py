"""Tells a repeated move or message from a new one. `table_keys` does so for the other requests."""

import base64
import hashlib
from typing import Protocol

from msgspec import Struct

from stammtisch.games.storage import formats
from stammtisch.table.access import NEVER, Caller, Role
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal, invalid


class Keyed(Protocol):
    """A request under an idempotency key. The store keeps the *uses* of that key: who sent it, with what."""

    @property
    def key(self) -> str: ...

    def is_among(self, uses: bytes, game: Game, caller: Caller, role: Role | None) -> bool:
        """Whether this is a repeat. `role` is None for a token that does not open the game."""

    def added_to(self, uses: bytes, game: Game, caller: Caller, role: Role) -> bytes:
        """`game` is as the request has left it, before the commit counts its events."""


def short_hash(text: str, size: int) -> bytes:
    return base64.b64encode(hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=size).digest())


def as_sent_by(caller: Caller, fingerprint: str) -> str:
    """An app's request is another one under another of its keys, which could not give the same tokens."""
    return short_hash(f"{caller.token_hash} {fingerprint}", 6).decode() if caller.app else fingerprint


def used_for_another_request(caller: Caller) -> Refusal:
    if caller.app:
        return invalid({"Idempotency-Key": "Your app has used this for a different request, or with another app key."})
    return invalid({"Idempotency-Key": "You have used this key for a different request."})


class KeyedRequest(Struct):
    """An idempotency key, and a fingerprint of what was asked under it.

    The store looks it up before the caller is known, so one key holds a use for each player who has sent it.
    A use is `owner:request`. From format 2 on, a message's is followed by `=event,version`.
    """

    key: str
    request: str
    is_talk: bool
    first_said: tuple[int, int] | None = None  # for a repeated message, its event and the version then

    @classmethod
    def of(cls, key: str | None, request: object, is_talk: bool = False) -> "KeyedRequest | None":
        if key is None:
            return None
        return cls(short_hash(key, 9).decode(), short_hash(formats.encode(request).decode(), 6).decode(), is_talk)

    def added_to(self, uses: bytes, game: Game, caller: Caller, role: Role) -> bytes:
        uses += b"%b:%b " % (_owner(caller, role), as_sent_by(caller, self.request).encode())
        return uses + b"=%d,%d " % (game.last_event_id + 1, game.version) if self.is_talk else uses

    def is_among(self, uses: bytes, game: Game, caller: Caller, role: Role | None) -> bool:
        if not uses or role is None or (role.seat is None and not (role.host and self.is_talk)):
            return False  # Such a caller is refused, and that check comes first.
        if not self.is_talk and (role.since == NEVER or role.seat in game.state.sitting_out):
            return False  # So is this one, who could otherwise guess a secret move of the token before theirs.
        found = False
        for use in uses.split():
            if use.startswith(b"="):
                event_id, version = map(int, use[1:].split(b","))
                self.first_said = (event_id, version) if found else None
                continue
            if found:
                break
            owner, request = use.split(b":")
            found = owner in (_owner(caller, role), *_old_owners(game, role))
            if found and request.decode() != as_sent_by(caller, self.request):
                raise used_for_another_request(caller)
        return found


def _owner(caller: Caller, role: Role) -> bytes:
    if role.player is None:
        return b"h" + (short_hash(caller.app.name, 9) if caller.app else b"")
    return b"p%d" % role.player


def _old_owners(game: Game, role: Role) -> tuple[bytes, ...]:
    """Up to format 3 a use went by the seat and its holder's arrival, or until the deal by the token."""
    if role.seat is None:
        return ()
    seat = game.seats[role.seat]
    by_seat = b"%d.%d" % (role.seat, seat.since) if seat.since else b"%d" % role.seat
    return by_seat, (seat.token_hash or "")[:12].encode()
