"""The longest game that can be played: 12 seats and 1,000 rounds, each move under an idempotency key."""

import secrets
from contextlib import closing

from stammtisch.app_settings import parse_apps
from stammtisch.games.service import Service
from stammtisch.games.storage import event_log
from stammtisch.games.storage.idempotency import short_hash
from stammtisch.games.storage.repository import new_stamp
from stammtisch.settings import Settings
from stammtisch.table import turns
from tests.support.apps import CLUB, open_table
from tests.support.client import Api, Table
from tests.support.processes import RedisServer
from tests.support.stored import keys_of

SEATS, ROUNDS = 12, 1000


def in_its_last_round(api: Api, redis: RedisServer, apps: str) -> Table:
    """An app's game. The rules play it here, and it is written as its commits would be, but many at a time."""
    table = open_table(api, CLUB, SEATS, options={"rounds": 0}, turn_seconds=3600)
    _, log, used_keys = keys_of(table)
    with closing(Service(Settings(redis_url=redis.url, apps=parse_apps(apps)))) as service:
        repository = service.repository
        opened = repository.open(table.id, None)
        game, now = opened.game, repository.clock()
        while (round := game.state.round) < ROUNDS:
            entries, uses = [], {}
            while game.state.round == round:
                seat = game.state.turn
                events = turns.move(game, seat, game.rules.legal_moves(game.state, seat)[0], now)
                repository.count_in(game, events, now)
                entries += event_log.entries_for(game, events, now, new_stamp())
                uses[short_hash(secrets.token_hex(), 9)] = b"%d:%b " % (seat, short_hash(str(game.version), 6))
            redis.client.pipeline().rpush(log, *entries).hset(used_keys, mapping=uses).execute()
            assert repository.commit(game, [], now, repository.store.read(table.id).stamp)
    return table
