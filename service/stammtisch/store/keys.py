"""The names of keys and channels. They are part of the stored format."""

import functools
import hashlib
import zlib

# All that one script touches or publishes to shares its shard's hash tag, and so one slot of a cluster.
SHARDS = 32
QUEUES = ("attended", "unattended")  # in the order in which workers serve them

# It is in the names of the queues, or an old worker would claim games that it cannot read, and put them off.
FORMAT = 4


def shard_of(name: str) -> int:
    return zlib.crc32(name.encode()) % SHARDS


def of_game(shard: int, game_id: str) -> tuple[str, str, str]:
    """The state, the event log and the idempotency keys."""
    game = f"st:{{{shard}}}:game:{game_id}"
    return game, f"{game}:log", f"{game}:keys"


def arriving(shard: int, name: str) -> tuple[str, str]:
    """The log and the idempotency keys of a game that is being imported."""
    return f"st:{{{shard}}}:import:{name}:log", f"st:{{{shard}}}:import:{name}:keys"


def due(shard: int, queue: str) -> str:
    return f"st:{{{shard}}}:due:{queue}:{FORMAT}"


def lobby(shard: int) -> str:
    return f"st:{{{shard}}}:lobby:{FORMAT}"


def watchable(shard: int) -> str:
    return f"st:{{{shard}}}:watchable:{FORMAT}"


def unfinished(shard: int) -> str:
    """Games by when they expire. For those that wait, that time is negated."""
    return f"st:{{{shard}}}:unfinished"


@functools.cache
def indexes(shard: int) -> tuple[str, ...]:
    return (*(due(shard, queue) for queue in QUEUES), lobby(shard), unfinished(shard), watchable(shard))


def pulse(shard: int) -> tuple[str, str]:
    """The last pulse of the replicas that can read today's games, and the outages between pulses."""
    return f"st:{{{shard}}}:pulse:{FORMAT}", f"st:{{{shard}}}:outages"


def app_lists(shard: int) -> tuple[str, str, str]:
    """The entries of all the lists that apps read; by game, its entries; and by game, when it may have expired."""
    lists = f"st:{{{shard}}}:lists"
    return lists, f"{lists}:by-game", f"{lists}:expiry"


def webhooks(shard: int, app: str) -> tuple[str, str, str]:
    """The app's games with events to deliver: since when, and when each is due for a first attempt or another."""
    owed = f"st:{{{shard}}}:webhooks:{of_app(app)}:{FORMAT}"
    return owed, f"{owed}:first", f"{owed}:again"


def webhook_hold(app: str) -> str:
    """In shard 0: until when the app's receiver has asked to be left alone."""
    return f"st:{{0}}:hold:{of_app(app)}"


@functools.cache
def of_app(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def presence(shard: int, game_id: str, kind: str) -> str:
    return f"st:{{{shard}}}:presence:{game_id}:{kind}"


def people(shard: int) -> str:
    return f"st:{{{shard}}}:presence:people"


def round_field(round: int) -> str:
    """In the game's hash."""
    return f"round:{round}"


def limit(shard: int, name: str) -> str:
    return f"st:{{{shard}}}:limit:{name}"


def game_channel(game_id: str) -> str:
    return f"st:{{{shard_of(game_id)}}}:game:{game_id}"


def due_channel(shard: int) -> str:
    return f"st:{{{shard}}}:due:{FORMAT}"


def webhook_channel(shard: int, app: str) -> str:
    return f"st:{{{shard}}}:webhooks:{of_app(app)}:{FORMAT}"


def roll_call_channel(shard: int) -> str:
    return f"st:{{{shard}}}:roll-call"


def echo_channel(shard: int, subscriber: str) -> str:
    return f"st:{{{shard}}}:echo:{subscriber}"


def shard_in(channel: bytes) -> int:
    return int(channel[len("st:{") : channel.index(b"}")])
