"""Keeps a stream from showing a client a game as it stood before that client's own move."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition
from typing import NamedTuple


class Reply(NamedTuple):
    last_event_id: int
    at: float


Replies = dict[str, Reply]  # by game, the newest since one connection was opened


class OwnMoves:
    """Each connection has its own `Replies`, so one that is opened later knows of none, and is always believed."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._under_way: dict[object, str] = {}
        self._connections: dict[object, Replies] = {}

    @contextmanager
    def making(self, game_id: str) -> Iterator[Callable[[int], None]]:
        """Around a move. Gives the function that takes its reply's `last_event_id`."""

        def answered(last_event_id: int) -> None:
            with self._changed:
                for replies in self._connections.copy().values():
                    if game_id not in replies or replies[game_id].last_event_id < last_event_id:
                        replies[game_id] = Reply(last_event_id, time.monotonic())

        with self._changed:
            self._under_way[answered] = game_id
        try:
            yield answered
        finally:
            with self._changed:
                del self._under_way[answered]
                self._changed.notify_all()

    @contextmanager
    def connection(self) -> Iterator[Replies]:
        """Around a stream, from before it is asked for."""
        name = object()
        try:
            yield self._connections.setdefault(name, {})
        finally:
            del self._connections[name]

    def is_older(self, replies: Replies, game_id: str, last_event_id: int) -> bool:
        """It first waits for other threads' moves in this game, since the view may be from before those too."""
        with self._changed:
            awaited = {move for move, game in self._under_way.items() if game == game_id}
            self._changed.wait_for(lambda: awaited.isdisjoint(self._under_way))
            return game_id in replies and last_event_id < replies[game_id].last_event_id
