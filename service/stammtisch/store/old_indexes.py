"""The queues and lists of formats 1 to 3, which `games/migrations/` empties."""

from collections.abc import Iterable

from stammtisch.store import keys
from stammtisch.store.client.retries import RetryingClient, Script

_NAMES = ["due:attended", "due:unattended", "lobby", "due:attended:2", "due:unattended:2", "lobby:2", "watchable"]
_NAMES += ["due:attended:3", "due:unattended:3", "lobby:3", "watchable:3"]
_OF_WEBHOOKS = ("", ":3")
OLD_PULSE = "st:{0}:pulse"

REMOVE = Script(
    """#!lua flags=allow-oom
if ARGV[2] == '1' and redis.call('EXISTS', KEYS[1]) == 1 then return end
for n = 2, #KEYS do redis.call('ZREM', KEYS[n], ARGV[1]) end"""
)


def webhooks(shard: int, app: str) -> list[str]:
    """For each format, the games that owe one, by since when."""
    return [f"st:{{{shard}}}:webhooks:{keys.of_app(app)}{format}" for format in _OF_WEBHOOKS]


class OldIndexes:
    def __init__(self, client: RetryingClient, apps: Iterable[str]) -> None:
        self._client, apps = client, list(apps)
        self._names = [_names(shard, apps) for shard in range(keys.SHARDS)]

    def games(self) -> list[str]:
        """The soonest due first."""
        if self._client.count_existing([name for own in self._names for name in own]) == 0:
            return []
        replies = self._client.call_reachable(
            [(n, ("ZUNION", len(own), *own, "AGGREGATE", "MIN", "WITHSCORES")) for n, own in enumerate(self._names)]
        )
        found = [(float(at), id) for each in replies if each for id, at in zip(each[::2], each[1::2], strict=True)]
        return [game_id.decode() for _, game_id in sorted(found)]

    def remove(self, game_id: str, only_if_gone: bool = False) -> None:
        shard = keys.shard_of(game_id)
        names = (keys.of_game(shard, game_id)[0], *self._names[shard])
        self._client.run(shard, REMOVE, names, (game_id, int(only_if_gone)))


def _names(shard: int, apps: list[str]) -> list[str]:
    owed = [name + lane for app in apps for name in webhooks(shard, app) for lane in ("", ":first", ":again")]
    return [f"st:{{{shard}}}:{name}" for name in _NAMES] + owed
