"""The names of keys and channels. They are part of the stored format."""

import functools
import hashlib
import zlib

# All that one script touches shares its shard's hash tag, and so one Redis Cluster slot.
SHARDS = 32
QUEUES = ("attended", "unattended")  # in the order in which workers serve them

# It is in the names of the queues, or an old worker would claim games that it cannot read, and put them off.
FORMAT = 4
DUE_CHANNEL = f"st:due:{FORMAT}"

# The replicas' last pulse, and the outages between pulses. Both are in shard 0.
PULSE, OUTAGES = "st:{0}:pulse", "st:{0}:outages"
ROLL_CALL_CHANNEL = "st:roll-call"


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


@functools.cache
def indexes(shard: int) -> tuple[str, ...]:
    return (*(due(shard, queue) for queue in QUEUES), lobby(shard), watchable(shard))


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


def webhook_channel(app: str) -> str:
    return f"st:webhooks:{of_app(app)}:{FORMAT}"


@functools.cache
def of_app(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def presence(shard: int, game_id: str, kind: str) -> str:
    return f"st:{{{shard}}}:presence:{game_id}:{kind}"


def round_field(round: int) -> str:
    """In the game's hash."""
    return f"round:{round}"


def limit(shard: int, name: str) -> str:
    return f"st:{{{shard}}}:limit:{name}"


def game_channel(game_id: str) -> str:
    return f"st:game:{game_id}"


def echo_channel(process: str) -> str:
    return f"st:echo:{process}"
