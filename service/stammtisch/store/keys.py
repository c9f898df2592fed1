"""The names of keys and channels. They are part of the stored format."""

import functools
import hashlib
import zlib

# All that one script touches shares its shard's hash tag, and so one Redis Cluster slot.
SHARDS = 32
QUEUES = ("attended", "unattended")  # in the order in which workers serve them
FORMATS = (1, 2)  # those that have indexes of their own. Later ones share the last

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


def due(shard: int, queue: str, format: int = 2) -> str:
    return _in_format(f"st:{{{shard}}}:due:{queue}", format)


def lobby(shard: int, format: int = 2) -> str:
    return _in_format(f"st:{{{shard}}}:lobby", format)


def watchable(shard: int) -> str:
    """Public games in play, of any format. Release 1.0 neither reads nor updates it."""
    return f"st:{{{shard}}}:watchable"


def app_lists(shard: int) -> tuple[str, str, str]:
    """The entries of all the lists that apps read; by game, its entries; and by game, when it may have expired."""
    lists = f"st:{{{shard}}}:lists"
    return lists, f"{lists}:by-game", f"{lists}:expiry"


def webhooks(shard: int, app: str) -> tuple[str, str, str]:
    """The app's games with events to deliver: since when, and when each is due for a first attempt or another."""
    owed = f"st:{{{shard}}}:webhooks:{_of_app(app)}"
    return owed, f"{owed}:first", f"{owed}:again"


def webhook_hold(app: str) -> str:
    """In shard 0: until when the app's receiver has asked to be left alone."""
    return f"st:{{0}}:hold:{_of_app(app)}"


def webhook_channel(app: str) -> str:
    return f"st:webhooks:{_of_app(app)}"


@functools.cache
def _of_app(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def games_of_any_shard() -> str:
    """A pattern for the keys of states."""
    return "st:{*}:game:" + "[0-9a-f]" * 32


def presence(shard: int, game_id: str, kind: str) -> str:
    return f"st:{{{shard}}}:presence:{game_id}:{kind}"


def due_channel(format: int = 1) -> str:
    return _in_format("st:due", format)


def _in_format(name: str, format: int) -> str:
    """Each format has its own indexes, or an older release would claim and list games that it cannot read."""
    return name if format == 1 else f"{name}:{format}"


@functools.cache
def indexes(shard: int, format: int) -> tuple[str, ...]:
    """The queues and the lobby of this format, and then of each older one."""
    formats = range(format, 0, -1)
    return tuple(key for each in formats for key in (*(due(shard, q, each) for q in QUEUES), lobby(shard, each)))


def limit(shard: int, name: str) -> str:
    return f"st:{{{shard}}}:limit:{name}"


def game_channel(game_id: str) -> str:
    return f"st:game:{game_id}"


def echo_channel(process: str) -> str:
    return f"st:echo:{process}"
