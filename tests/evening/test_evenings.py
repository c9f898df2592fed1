"""The features of an evening meet each other. STAMMTISCH_TEST_EVENINGS=500 plays more of them."""

import os
from collections import Counter

import pytest

from stammtisch.api.app import create_app
from tests.evening.evening import Evening, house_rules
from tests.evening.replays import IN_FRAMES, Replays
from tests.evening.watch import Watch
from tests.support.apps import CLUB, ENTRIES, apps
from tests.support.client import Api

EVENINGS = int(os.environ.get("STAMMTISCH_TEST_EVENINGS", 16))
STEPS = 100
MEETINGS = {
    "a pause in a duel",
    "a duellist leaves a duel",
    "a deal in a pause",
    "the last person goes away",
    "the last person leaves",
    "the last round is called in a pause",
    "the last round is called between rounds",
    "a move by one who is away",
    "a newcomer in a seat that had a holder",
    "a move by a newcomer",
    "a repeat of a move by one who has gone",
    "an asked rematch",
    "a public table in play",
    "a seat starts away",
    "a token from the host in play",
    "a token from a friend in play",
    "a token from the app in play",
    "a duellist's seat gets a token",
    "a handed-over seat replaces its own token",
    "a handed-over seat is dealt in",
    "a substitute takes over",
    "a substitute goes before taking over",
    "one who left comes back by token",
    "one who left comes back by ref",
    "one who was removed comes back by token",
    "one who was removed comes back by ref",
    "one who was removed finds no seat",
    "one comes back with a handed-over token",
    "one comes back to a bot that has taken over",
    "one sits down again with their points",
    "a winner has gone",
    "the host's token is replaced",
    "a seat's key is replaced in play",
    "a key is replaced at a table that it has left",
    "the house rules change in the waiting room",
    "a rematch with other house rules",
    "a rematch with drawn seats",
}


@pytest.mark.timeout(20 * EVENINGS)
def test_the_game_goes_on_adds_up_keeps_its_secrets_and_follows_from_its_events(
    make_service, redis, clock, seeded_rematches
):
    service, met = make_service(rate_limits=False, log_level="warning", apps=apps(*ENTRIES)), Counter()
    api, replays = Api.of_app(create_app(service)), Replays(service)
    for seed in range(EVENINGS):
        print(f"Evening {seed}")
        redis.client.flushall()
        seeded_rematches.seed(seed)
        evening = Evening(seed, api, redis, clock, service.worker(), Watch(service), app=CLUB if seed % 5 < 2 else None)
        evening.run(STEPS)
        replays.check(evening)
        met += evening.met
    print(met)
    assert set(met) == MEETINGS and set(+replays.met) >= IN_FRAMES


@pytest.mark.parametrize("seed", [seed for seed in range(EVENINGS // 5) if seed % 4 != 3])
def test_so_it_does_under_house_rules(make_service, redis, clock, seeded_rematches, seed):
    service = make_service(rate_limits=False, log_level="warning")
    seeded_rematches.seed(seed)
    api, replays = Api.of_app(create_app(service)), Replays(service)
    evening = Evening(seed, api, redis, clock, service.worker(), Watch(service), house_rules(seed))
    evening.run(STEPS)
    replays.check(evening)
