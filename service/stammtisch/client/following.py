"""Follows a stream of views through any number of connections."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import Any

from urllib3 import BaseHTTPResponse
from urllib3.exceptions import HTTPError

from stammtisch.client.own_moves import OwnMoves, Replies
from stammtisch.client.problem import Problem
from stammtisch.client.transport import Passing, Transport, pause, repeating

OVERDUE_SECONDS = 3
_IDLE_SECONDS = 0.1  # A read that takes so long has found nothing piled up.


def messages(response: BaseHTTPResponse) -> Iterator[bytes]:
    """The data of each Server-Sent Event, which is empty for a heartbeat. It ends when the connection does."""
    rest, data = b"", list[bytes]()
    with suppress(HTTPError):
        while part := response.read1(2**16):
            *lines, rest = (rest + part).split(b"\n")
            for line in lines:
                if line.startswith(b"data:"):
                    data.append(line[5:])
                elif not line.strip():
                    yield b"".join(data)
                    data = []


class Following:
    """`connect` is given the cursor. `game_id` is for the stream of one game, whose messages do not name it."""

    def __init__(
        self,
        connect: Callable[[int | None], BaseHTTPResponse],
        transport: Transport,
        own_moves: OwnMoves,
        game_id: str = "",
        after: int | None = None,
        drops_finished: bool = False,
    ) -> None:
        self._connect, self._transport, self._own_moves = connect, transport, own_moves
        self._game_id, self._cursor, self._drops_finished = game_id, after, drops_finished
        self._held: dict[str, list[Any]] = {}  # by game, the events of messages that were too old to yield

    def updates(self, retry_seconds: float, on_connection: Callable[[bool], object] | None) -> Generator[Any]:
        """Once a connection has been made, the address is right, and an outage of any length is waited out."""
        failures, is_up = 0, None
        while True:
            with self._own_moves.connection() as replies:
                try:
                    attempt = partial(self._open, replies)
                    response = repeating(attempt, retry_seconds) if is_up is None else attempt()
                except Problem as problem:
                    if is_up is None or not (isinstance(problem, Passing) or problem.status == 500):
                        raise
                    if is_up and on_connection:
                        on_connection(False)
                    is_up, wait = False, pause(failures, problem)
                else:
                    with closing(response):
                        if not is_up and on_connection:
                            on_connection(True)
                        is_up, opened_at = True, time.monotonic()
                        yield from self._of_one_connection(response, replies)
                    if time.monotonic() - opened_at > 1:
                        failures = 0
                    wait = pause(failures)
            time.sleep(wait)
            failures += 1

    def _open(self, replies: Replies) -> BaseHTTPResponse:
        replies.clear()
        response = self._connect(self._cursor)
        if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
            response.close()
            raise self._transport.not_ours(response.status)
        return response

    def _of_one_connection(self, response: BaseHTTPResponse, replies: Replies) -> Iterator[Any]:
        heard: dict[str, int] = {}  # by game that is still followed, its last event
        asked_at = time.monotonic()
        for data in messages(response):
            was_idle = time.monotonic() - asked_at > _IDLE_SECONDS
            if data and (update := self._current(self._transport.decode(data), replies, heard)):
                yield update
            asked_at = time.monotonic()
            # If the store lost a move before this stream saw it, the awaited view never comes. A new one is believed.
            if was_idle and any(
                heard.get(game_id, reply.last_event_id) < reply.last_event_id and asked_at - reply.at > OVERDUE_SECONDS
                for game_id, reply in replies.copy().items()
            ):
                return

    def _current(self, update: Any, replies: Replies, heard: dict[str, int]) -> Any:
        """None if the client's own move has overtaken it."""
        game_id, view, events = self._game_id or update["game_id"], update["view"], update["events"]
        held = self._held.pop(game_id, [])
        if not view or (self._drops_finished and view["status"] == "finished"):  # There will be no next message.
            heard.pop(game_id, None)
            replies.pop(game_id, None)
            return update | {"events": held + events}
        heard[game_id] = self._cursor = view["last_event_id"]
        # After a restore ids are used again, and what was held under them never happened.
        first_id = events[0]["id"] if events else view["last_event_id"] + 1
        events = [event for event in held if event["id"] < first_id] + events
        if self._own_moves.is_older(replies, game_id, view["last_event_id"]):
            self._held[game_id] = events
            return None
        return update | {"events": events}
