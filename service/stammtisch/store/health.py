"""Whether Redis answers, and whether it is set up to keep games."""

import math
import random
import re
from collections import Counter

from redis import Redis
from redis.exceptions import AskError, ClusterError, RedisError, ResponseError, TryAgainError

from stammtisch.settings import CannotStart
from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script, StoreUnavailable

# Unlike PING, a script that may write is refused by a read-only replica.
PROBE = Script("#!lua flags=allow-oom\nreturn 1")


# Marked no-writes, so that a Redis that is only full or read-only takes it.
TRIAL = f"#!lua flags=no-writes,allow-stale{lua.UNSAVED}\nreturn unsaved() and 1 or 0"


def ask(url: str, command: str) -> bool:
    """One command on a connection of its own, with no retry: for a server that is starting or must stop."""
    try:
        with Redis.from_url(url, socket_timeout=2, protocol=2) as client:
            return bool(client.execute_command(command))
    except RedisError:
        return False


def answers(client: RetryingClient) -> bool:
    # Any shard will do. With one node of a cluster down, replicas then do not all leave service together.
    shard = random.randrange(keys.SHARDS)
    try:
        return bool(client.run(shard, PROBE, [keys.lobby(shard)], ()))
    except StoreUnavailable:
        return False


def risks(client: RetryingClient) -> list[str]:
    """The ways in which the servers behind this client can lose games, in words for the operator.

    Raises CannotStart for a server on which no game could ever be played.
    """
    # This finds a cluster's nodes.
    client.call_many([(shard, ("EXISTS", keys.lobby(shard))) for shard in range(keys.SHARDS)])
    found = _gaps(client) + _unevenness(client)
    shards = {client.topology.address(shard): shard for shard in range(keys.SHARDS)}.values()
    return sorted(
        {*found, *(risk for shard in shards for risk in (*_deafness(client, shard), *_risks_at(client, shard)))}
    )


def _gaps(client: RetryingClient) -> list[str]:
    """What this kind of server, or this user, lacks."""
    can_save_less = client.call_once(0, "EVAL", TRIAL, 1, keys.lobby(0))
    if refusal := _lasting_refusal(can_save_less):
        version = _info(client, 0).get("redis_version", "7")
        if int(version.partition(".")[0]) < 7:
            raise CannotStart(f"REDIS_URL leads to Redis {version}, and Stammtisch needs 7.0 or later.")
        raise CannotStart(f"REDIS_URL must allow Lua scripts with flags, as Redis 7 does. It answered: {refusal}")
    if refusal := _lasting_refusal(client.call_once(0, "TIME")):
        raise CannotStart(f"REDIS_URL must allow TIME, by which all deadlines go. It answered: {refusal}")
    answers(client)  # This finds the primary among several hosts. A replica refuses WAIT.
    is_primary = client.wait_replicas and _info(client, 0).get("role") != "slave"
    if is_primary and (refusal := _lasting_refusal(client.call_once(0, "WAIT", 0, 1))):
        raise CannotStart(f"STAMMTISCH_WAIT_REPLICAS must be 0 for a Redis without WAIT. It answered: {refusal}")
    if can_save_less == 0:
        return ["This server's scripts lack redis.set_repl, so it saves and replicates rate counters: reads write too."]
    return []


def _unevenness(client: RetryingClient) -> list[str]:
    """Equal ranges of slots do not hold equal numbers of shards: of eight primaries, four would have none."""
    about = client.call_if_allowed(0, "CLUSTER", "INFO") if client.is_cluster() else None
    if size := re.search(rb"cluster_size:([1-9]\d*)", about or b""):
        most = max(Counter(map(client.topology.address, range(keys.SHARDS))).values())
        if most > 1.25 * (share := math.ceil(keys.SHARDS / int(size[1]))):
            return [f"A primary has {most} of the {keys.SHARDS} shards, where {share} would do. See docs/redis.md."]
    return []


def _lasting_refusal(reply: object) -> str | None:
    if not isinstance(reply, ResponseError):
        return None
    if isinstance(reply, AskError | ClusterError | TryAgainError) or str(reply).startswith("BUSY"):
        raise StoreUnavailable(str(reply))
    return str(reply).partition(", with args")[0]


def _info(client: RetryingClient, shard: int) -> dict[str, str]:
    """Empty where INFO is barred."""
    lines = (client.call_if_allowed(shard, "INFO") or b"").decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _deafness(client: RetryingClient, shard: int) -> list[str]:
    # Redis 7 gives a new user no channels. Workers ignore an empty message.
    if client.call_if_allowed(shard, "SPUBLISH", keys.due_channel(shard), "") is None:
        return ["The Redis user may not publish, so streams and bots hear of a move late. Grant it &st:* +@pubsub."]
    return []


def _risks_at(client: RetryingClient, shard: int) -> list[str]:
    if not (info := _info(client, shard)):
        return ["The Redis user may not run INFO, so eviction and persistence were not checked. Grant it +info."]
    found = []
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        found.append(f"Redis evicts live games when it is full (maxmemory-policy {policy}). Set it to noeviction.")
    if info.get("aof_enabled") == "0":
        found.append("Redis is not persistent (appendonly no): a restart loses every move since its last snapshot.")
    elif (sync := _config(client, shard, "appendfsync")) not in (None, "always"):
        found.append(f"Redis can lose acknowledged moves in a crash (appendfsync {sync}). Set it to always.")
    replicas = int(info.get("connected_slaves", client.wait_replicas))
    if info.get("role") == "slave":
        found.append("Redis is a read-only replica: no game can be played until REDIS_URL leads to a primary.")
    elif replicas and not client.wait_replicas:
        found.append("A failover to Redis's replica can lose acknowledged moves. Set STAMMTISCH_WAIT_REPLICAS.")
    elif replicas < client.wait_replicas:
        found.append("Redis has fewer replicas than STAMMTISCH_WAIT_REPLICAS: no move is acknowledged until it has.")
    return found


def _config(client: RetryingClient, shard: int, name: str) -> str | None:
    """None where CONFIG is barred, as it is on many hosted services."""
    reply = client.call_if_allowed(shard, "CONFIG", "GET", name)
    return reply[1].decode() if isinstance(reply, list) and reply else None
