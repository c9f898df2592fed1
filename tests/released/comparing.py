"""What the release says and holds, against today's code."""

from stammtisch.store import keys
from tests.support.stored import cut_to


def says_the_same_and_more(today, release):
    for event in release.get("events", []) if isinstance(release, dict) else release:
        if isinstance(event, dict) and event.get("type") == "trick_won" and event["trump"] is None:
            del event["trump"]  # The release has the field, but sets it only in a deal.
    assert cut_to(release, today) == release


def released_indexes(redis, table):
    shard = keys.shard_of(table.id)
    names = [f"st:{{{shard}}}:{name}" for name in ("due:attended", "due:unattended", "lobby")]
    return [name for name in names if redis.client.zscore(name, table.id) is not None]
