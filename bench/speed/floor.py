"""The least that a move can cost here: a bare route, one durable script and four stream writes, on the same gunicorn.

It referees nothing, reads nothing and serves one process only. Its bytes are as many as the service's.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bench.speed.hello import Hello
from stammtisch.settings import Settings

# The mean bytes a move in the games that the benchmark plays.
STATE, ENTRY, REPLY, UPDATE = (b"x" * size for size in (2260, 76, 2520, 2715))
COMMIT = "redis.call('HSET', KEYS[1], 'state', ARGV[1]) return redis.call('RPUSH', KEYS[2], ARGV[2])"


class Floor(Hello):
    def load(self) -> Any:
        from flask import Response, request
        from gevent.queue import SimpleQueue

        from stammtisch.store.client import topology
        from stammtisch.store.client.retries import RetryingClient, Script

        app = super().load()
        redis, commit = RetryingClient(topology.from_url(Settings.from_environment().redis_url or "")), Script(COMMIT)
        streams: dict[str, list[SimpleQueue]] = defaultdict(list)

        @app.post("/v1/games/<game_id>/moves")
        def move(game_id: str) -> bytes:
            request.get_data()
            event_id = redis.run(0, commit, (game_id, f"{game_id}:log"), (STATE, ENTRY))
            for stream in streams[game_id]:
                stream.put(event_id)
            return REPLY

        @app.get("/v1/games/<game_id>/view/stream")
        def follow(game_id: str) -> Response:
            streams[game_id].append(news := SimpleQueue())

            def frames() -> Iterator[bytes]:
                yield b"id: 0\n\n"
                while True:
                    yield b"id: %d\ndata: %b\n\n" % (news.get(), UPDATE)

            return Response(frames(), content_type="text/event-stream")

        return app


if __name__ == "__main__":
    Floor().run()
