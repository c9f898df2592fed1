"""Ids, tokens, and who a caller is at a table."""

import hashlib
import re
import secrets

from msgspec import Struct

from stammtisch.table.game import Game, Seat
from stammtisch.table.refusal import Refusal

GAME_ID = re.compile(r"[0-9a-f]{32}")
PLAYER_KEY_PREFIX, SHORTEST_PLAYER_KEY = "player_", 32
NEVER = 2**63  # as an event's id


def new_game_id() -> str:
    return secrets.token_hex(16)


def new_token(kind: str) -> str:
    return f"{kind}_{secrets.token_urlsafe(32)}"


def is_player_key(token: str | None) -> bool:
    return token is not None and token.startswith(PLAYER_KEY_PREFIX) and len(token) >= SHORTEST_PLAYER_KEY


def digest(text: str) -> str:
    """Tokens are long and random, so a fast hash is enough, and comparing hashes leaks nothing through timing."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


class AppCaller(Struct, frozen=True):
    """An app, as one of its keys shows it."""

    name: str
    admin: bool
    secret: bytes  # follows from that key, and from nothing that is stored


class Caller(Struct, frozen=True):
    token_hash: str | None
    address: str  # by which limits are counted. An app has one of its own, wherever it calls from
    app: AppCaller | None = None

    @classmethod
    def of(cls, token: str | None, address: str) -> "Caller":
        return cls(None if token is None else digest(token), address)


def wrong_token(caller: Caller) -> Refusal:
    if caller.token_hash == digest(""):
        return Refusal("bad_token", "The Authorization header must be the word Bearer, a space and the token.")
    if caller.app:
        return Refusal("bad_token", "This game does not belong to your app.")
    return Refusal("bad_token", "This token does not open this game. It may have been replaced, or its player removed.")


class Role(Struct, frozen=True):
    """A seat, the host, both, or with neither a spectator."""

    seat: int | None = None
    host: bool = False
    shares_hosting: bool = False  # a seat at a table with `shared_host`
    since: int = 0  # the first event whose secrets this seat's holder may know
    owner: bool = False  # the app that the game belongs to, which alone sees its refs
    is_app: bool = False  # that app, or an admin
    player: int | None = None

    @property
    def acts_as_host(self) -> bool:
        return self.host or self.shares_hosting

    def require_token(self) -> None:
        if self.seat is None and not self.host:
            raise Refusal("token_required", "This needs a token: send it as `Authorization: Bearer <token>`.")

    def require_seat(self) -> int:
        self.require_token()
        if self.seat is None:
            raise Refusal("forbidden", "The host token holds no seat. Use a seat's token.")
        return self.seat

    def require_host(self) -> None:
        self.require_token()
        if not self.acts_as_host:
            raise Refusal("forbidden", "Only the host may do this.")

    def require_host_token(self) -> None:
        """For what is never shared, since it could not be undone."""
        self.require_host()
        if not self.host:
            raise Refusal("forbidden", "This takes the host's own token, even at a table where all share the hosting.")

    def require_host_or(self, seat: int) -> None:
        self.require_token()
        if not self.acts_as_host and self.seat != seat:
            raise Refusal("forbidden", "Only the host may do this for another seat.")


SPECTATOR = Role()


class Holders(Struct, frozen=True):
    """The hashes of the tokens that open a game."""

    host: str
    seats: list[Seat]
    shared_host: bool
    app: str | None

    @classmethod
    def of(cls, game: Game) -> "Holders":
        return cls(game.host_hash, game.seats, game.shared_host, game.app)

    def role(self, caller: Caller) -> Role | None:
        """None for a wrong token."""
        token_hash, app = caller.token_hash, caller.app
        if token_hash is None:
            return SPECTATOR
        for number, seat in enumerate(self.seats):
            if seat.token_hash == token_hash:
                since = NEVER if seat.handed_over else seat.since
                return Role(number, token_hash == self.host, self.shared_host, since, player=seat.holder)
        if app and (app.admin or app.name == self.app):
            return Role(host=True, owner=app.name == self.app, is_app=True)
        return Role(host=True) if token_hash == self.host else None
