"""Reads streams, and records the views that they bring."""

import json
from contextlib import suppress

import requests

from tests.chaos.records import NAMED, OWN, Watch
from tests.chaos.sending import new_player_key

MOST_GAMES = 50
NEW_GAMES = 4  # for so many, the stream of named games is opened again


def messages(response):
    """Until the stream ends or is cut."""
    with response, suppress(requests.RequestException):
        assert response.status_code == 200, response.text
        pending = b""
        for chunk in response.iter_content(None):
            *frames, pending = (pending + chunk).split(b"\n\n")
            yield from (json.loads(frame.partition(b"data: ")[2]) for frame in frames if b"data: " in frame)


def watch_game(client, watch, path, token):
    """Resumes after the last view, up to the first that is finished."""
    after_id = 0
    while not watch.has_the_end:
        watch.connections.append(connection := [])
        for message in messages(client.request("GET", path, None, token, {"Last-Event-ID": str(after_id)}, True)):
            client.note("view streams resumed", after_id > 0 and not connection)
            connection.append(message)
            after_id = message["view"]["last_event_id"]
            if watch.has_the_end:
                break


class Landlord:
    """One key that sits at many tables. It follows its own games on one stream, and all games by name on another."""

    def __init__(self):
        self.key = new_player_key()
        self._watches = {}  # by game and stream
        self._ids = []
        self._on_own_stream = {}

    def take_in(self, record, seat):
        for stream in (NAMED, OWN) if seat is not None else (NAMED,):
            watch = self._watch(record.id, stream)
            watch.viewer = seat
            record.watches.append(watch)
        self._ids.append(record.id)

    def follow_named_games(self, client):
        while True:
            if not (names := self._awaited()[:MOST_GAMES]):
                client.pause()
                continue
            connections = {}
            for _ in self._read(client, f"/v1/stream?games={','.join(names)}", NAMED, connections):
                awaited = set(self._awaited())
                if awaited.isdisjoint(names) or (len(awaited - set(names)) >= NEW_GAMES and len(names) < MOST_GAMES):
                    break

    def follow_own_games(self, client):
        while not self._ids:  # It looks for further games only now and then.
            client.pause()
        while True:
            self._on_own_stream = {}
            for _ in self._read(client, "/v1/stream", OWN, self._on_own_stream):
                pass

    def has_every_end(self):
        """A game that ends while the key's own stream is down is not on the next, so only the last one owes any."""
        for game_id in self._ids:
            self._watch(game_id, OWN).is_owed_the_end = game_id in self._on_own_stream
        return all(watch.has_the_end for watch in list(self._watches.values()) if watch.is_owed_the_end)

    def strays(self):
        """The games on the key's own stream at which it has no seat."""
        own = {game_id: watch for (game_id, stream), watch in list(self._watches.items()) if stream == OWN}
        return [game_id for game_id, watch in own.items() if watch.connections and watch.viewer is None]

    def _awaited(self):
        return [game_id for game_id in self._ids if not self._watch(game_id, NAMED).has_the_end]

    def _watch(self, game_id, stream):
        return self._watches.setdefault((game_id, stream), Watch(stream, is_owed_the_end=stream != OWN))

    def _read(self, client, path, stream, connections):
        for message in messages(client.request("GET", path, token=self.key, stream=True)):
            if (game_id := message["game_id"]) not in connections:
                connections[game_id] = []
                self._watch(game_id, stream).connections.append(connections[game_id])
            connections[game_id].append(message)
            yield
