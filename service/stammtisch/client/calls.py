"""`Stammtisch` is a service, and `Game` one of its games as one token sees it."""

import json
import re
import uuid
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from functools import partial
from itertools import count
from typing import Any, Self, Unpack, cast
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from urllib3 import BaseHTTPResponse

from stammtisch.client import types
from stammtisch.client.following import Following
from stammtisch.client.own_moves import OwnMoves
from stammtisch.client.problem import Problem
from stammtisch.client.transport import Transport, repeating

Query = Mapping[str, str | int | bool | None]
Body = Mapping[str, Any]
OnConnection = Callable[[bool], object]

# All other writes below a game are moves, since a ruleset may have routes of its own for them.
_NO_MOVE = re.compile("/(seats|messages|start|end|rematch|invite|host-token)?(/|$)")


class Stammtisch:
    """Threads can share one. `token` is a player's or an app's key, and `lang` asks for narration.

    A request is repeated for `retry_seconds`. An attempt is given up after `timeout` seconds of silence, and a stream
    after `stream_timeout`, which must be longer than the service's heartbeat.
    """

    def __init__(
        self,
        base_url: str,
        *,
        token: str | None = None,
        lang: str | None = None,
        retry_seconds: float = 60,
        timeout: float = 15,
        stream_timeout: float = 35,
    ) -> None:
        self.base_url = base_url.strip().rstrip("/")
        if not re.fullmatch(r"(?i)https?://[^/?#@\s]+(/[^?#\s]*)?", self.base_url):
            raise ValueError("Give the service's URL, such as http://127.0.0.1:8000, with no login, query or fragment.")
        self.token, self.lang = token, lang
        self.retry_seconds, self.timeout, self.stream_timeout = retry_seconds, timeout, stream_timeout
        self._transport, self._own_moves = Transport(self.base_url), OwnMoves()

    def request(
        self,
        method: str,
        path: str,
        *,
        body: Body | None = None,
        query: Query | None = None,
        token: str | None = None,
        key: str | None = None,
    ) -> Any:
        """Any route, such as `/v1/rulesets`. Gives the reply's JSON, or None if it is empty."""
        return self._request(method.upper(), path, body, query, self.token if token is None else token, key)

    def create(self, **body: Unpack[types.NewGame]) -> types.CreatedGame:
        """A player's key becomes the table's host."""
        return cast(types.CreatedGame, self._bringing("/v1/games", body, "host_token", self.token))

    def quick_play(self, **body: Unpack[types.QuickPlayRequest]) -> "Game":
        seat = self._bringing("/v1/quick-play", body, "token", self.token)
        return self.game(seat["game_id"], seat["token"])

    def games(self, *, status: str | None = None, host: bool | None = None) -> list[types.MyGame]:
        """All the games of the player's key, newest first. With `host`, only those whose host it is, or is not."""
        games, cursor = [], None
        while True:
            page = self.request("GET", "/v1/me/games", query={"status": status, "host": host, "cursor": cursor})
            games += page["games"]
            if (cursor := page["next_cursor"]) is None:
                return games

    def game(self, id: str, token: str | None = None) -> "Game":
        """Without a token it has the client's. This makes no request."""
        return Game(self, id, self.token if token is None else token)

    def follow(
        self, *, games: Iterable[str] | None = None, stay: bool = False, on_connection: OnConnection | None = None
    ) -> Generator[types.GameUpdate]:
        """These games until all are finished or gone. Without `games`, all of the key's, for good."""
        # Split as the service does, or an id with a stray space would be waited for in vain.
        left = dict.fromkeys(re.findall(r"[^\s,]+", games if isinstance(games, str) else ",".join(games or ())))
        if games is not None and not left:
            return

        def connect(_: int | None) -> BaseHTTPResponse:
            return self._stream("/v1/stream", {"games": ",".join(left) or None}, self.token)

        following = Following(connect, self._transport, self._own_moves, drops_finished=games is None)
        with closing(following.updates(self.retry_seconds, on_connection)) as updates:
            for update in updates:
                if not (view := update["view"]) or (view["status"] == "finished" and not stay):
                    left.pop(update["game_id"], None)
                yield update
                if games is not None and not left:
                    return

    def close(self) -> None:
        """Closes the idle connections."""
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Stammtisch at {self.base_url}>"

    def _request(
        self, method: str, path: str, body: Body | None, query: Query | None, token: str | None, key: str | None
    ) -> Any:
        url, headers = self._url(path, query or {}), _bearer(token)
        if method != "GET":
            headers |= {"Idempotency-Key": key or str(uuid.uuid4()), "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(dict(body)).encode()
        wait = parse_qs(urlsplit(url).query).get("wait", [""])[0]
        timeout = self.timeout + (int(wait) if wait.isdecimal() else 0)

        game_id, route = found.groups() if (found := re.match("/v1/games/([^/?]+)([^?]*)", path)) else ("", None)
        attempts = count()

        def attempt() -> Any:
            is_repeat = next(attempts) > 0
            try:
                reply = self._transport.fetch(method, url, headers, sent, timeout)
            except Problem as problem:
                # A deleted game takes its keys along, so the repeat of a deletion finds nothing.
                if is_repeat and method == "DELETE" and route == "" and problem.code == "game_not_found":
                    return None
                raise
            return self._transport.decode(reply) if reply else None

        if method != "POST" or not route or _NO_MOVE.match(route):
            return repeating(attempt, self.retry_seconds)
        with self._own_moves.making(game_id) as answered:
            reply = repeating(attempt, self.retry_seconds)
            answered(reply["last_event_id"])
            return reply

    def _stream(self, path: str, query: Query, token: str | None) -> BaseHTTPResponse:
        headers = _bearer(token) | {"Accept": "text/event-stream", "Accept-Encoding": "identity"}
        return self._transport.open("GET", self._url(path, query), headers, None, self.stream_timeout)

    def _url(self, path: str, query: Query) -> str:
        if not path.startswith("/"):  # Otherwise it could name another host.
            raise ValueError("A path starts with a slash, such as /v1/rulesets.")
        path, _, written = path.partition("?")
        given = {"lang": self.lang, **parse_qs(written, keep_blank_values=True), **query}.items()
        pairs = [(name, str(value).lower() if isinstance(value, bool) else value) for name, value in given]
        search = urlencode([pair for pair in pairs if pair[1] is not None], doseq=True)
        return f"{self.base_url}{path}?{search}".removesuffix("?")

    def _bringing(self, path: str, body: Body, field: str, token: str | None, shown: bool = False) -> Any:
        """Where a token is made, a player's key goes into the body, to become that token."""
        if token is None or not token.strip().startswith("player_") or body.get("bot"):
            return self._request("POST", path, body, None, token, None)
        body = {**body, field: body.get(field) or token.strip()}
        return self._request("POST", path, body, None, token if shown else None, None)


class Game:
    def __init__(self, api: Stammtisch, id: str, token: str | None) -> None:
        self.api, self.id, self.token = api, id, token
        self._path = f"/v1/games/{quote(id, safe='')}"

    def request(
        self,
        method: str,
        path: str = "",
        *,
        body: Body | None = None,
        query: Query | None = None,
        token: str | None = None,
        key: str | None = None,
    ) -> Any:
        """Any route of this game, such as `/standings`."""
        if path[:1] not in ("", "/", "?"):
            raise ValueError("A game's path starts with a slash, such as /standings.")
        token = self.token if token is None else token
        return self.api._request(method.upper(), self._path + path, body, query, token, key)

    def join(self, **body: Unpack[types.Join]) -> "Game":
        """The game as the new seat sees it."""
        ask = partial(self.api._bringing, f"{self._path}/seats", body, "token", self.token)
        try:
            seat = ask()
        except Problem as problem:
            if problem.code != "invite_required" or not self.token:
                raise
            # A key that is new here would be a wrong token, so it is shown only now, in case it is the host's.
            try:
                seat = ask(shown=True)
            except Problem as second:
                raise problem if second.status == 401 else second from None
        return Game(self.api, self.id, seat["token"] or self.token)

    def view(self) -> types.View:
        return cast(types.View, self.request("GET", "/view"))

    def hint(self) -> types.LegalMove:
        return cast(types.LegalMove, self.request("GET", "/hint"))

    def move(self, move: types.LegalMove | types.Move) -> types.View:
        return cast(types.View, self.request("POST", "/moves", body=move))

    def say(self, text: str, *, move: types.LegalMove | types.Move | None = None) -> types.MessageReceipt:
        return cast(types.MessageReceipt, self.request("POST", "/messages", body={"text": text, "move": move}))

    def follow(
        self, *, after: int | None = None, stay: bool = False, on_connection: OnConnection | None = None
    ) -> Generator[types.Update]:
        """Each new view with the events that led to it, up to the first that is finished, unless it is to `stay`."""
        api = self.api

        def connect(cursor: int | None) -> BaseHTTPResponse:
            return api._stream(f"{self._path}/view/stream", {"after_id": cursor}, self.token)

        following = Following(connect, api._transport, api._own_moves, self.id, after)
        with closing(following.updates(api.retry_seconds, on_connection)) as updates:
            for update in updates:
                is_over = update["view"]["status"] == "finished" and not stay
                yield update
                if is_over:
                    return

    def __repr__(self) -> str:
        return f"<Game {self.id} at {self.api.base_url}>"


def _bearer(token: str | None) -> dict[str, str]:
    if token is None:
        return {}
    if not re.fullmatch(r"[!-~]+", token.strip()):  # The library's own error would quote it.
        raise Problem("bad_token", "The token is empty, or has a character that no token has.")
    return {"Authorization": f"Bearer {token.strip()}"}
