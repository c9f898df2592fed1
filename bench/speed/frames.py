"""What a replay costs: a late round's frames against an early one's, and the bytes that a client reads."""

import json
from functools import partial
from pathlib import Path

from bench.speed import cpu, players
from bench.speed.report import Row, ratio
from bench.speed.stack import stack
from bench.speed.wire import Connection, request
from stammtisch.store import keys

LATE, EARLY = 900, 2
ROUNDS = 20  # from each of those on, since no two rounds have as many moves
KB = 1000


async def late_against_early(folder: Path, repeats: int) -> list[Row]:
    with stack(folder) as service:
        with service.unsynced():
            game_id = players.evening(service, 0, LATE + ROUNDS, 0).id
        connection, game = await Connection.open(service.port), f"/v1/games/{game_id}"

        async def read(path: str, packed: bool = True) -> bytes:
            message = request("GET", game + path)
            accepting = message.replace(b"\r\n", b"\r\nAccept-Encoding: gzip\r\n", 1)
            return await connection.send(accepting if packed else message)

        async def replay(first: int, rounds: int) -> None:
            for round in range(first, first + rounds):
                await read(f"/record/{round}/frames?lang=en")

        async def each_frame(first: int) -> float:
            plain = [await read(f"/record/{first + n}/frames", False) for n in range(ROUNDS)]
            count = sum(len(json.loads(reply)["frames"]) for reply in plain)
            return await cpu._microseconds_each(service.processes(), [replay(first, ROUNDS)], count)

        found = await cpu.take_turns({str(first): partial(each_frame, first) for first in (LATE, EARLY)}, 2 * repeats)
        last_id = (await connection.call("GET", game))["last_event_id"]
        pages = [f"/events?lang=en&limit=1000&after_id={after_id}" for after_id in range(0, last_id, 1000)]
        sizes = {
            name: [sum([len(await read(path, packed)) for path in paths]) / KB for packed in (True, False)]
            for name, paths in (("frames", [f"/record/{LATE}/frames?lang=en"]), ("events", pages))
        }
        fields = map(keys.round_field, range(1, LATE + 1))
        service.redis.client.hdel(keys.of_game(keys.shard_of(game_id), game_id)[0], *fields)
        old = [await cpu._microseconds_each(service.processes(), [replay(LATE, 1)], 1000) for _ in range(2)]
        connection.close()
    return [
        ratio(f"A frame of round {LATE}, against one of round {EARLY}", found[str(LATE)], found[str(EARLY)], "µs"),
        Row("That round if an earlier release dealt it", f"{old[0]:,.0f} ms", f"and {old[1]:,.0f} ms the second time"),
        *(
            Row(measure, f"{sizes[name][0]:,.1f} kB", f"{sizes[name][1]:,.0f} kB uncompressed")
            for name, measure in (("frames", "That round's frames, narrated"), ("events", "That game's events"))
        ),
    ]
