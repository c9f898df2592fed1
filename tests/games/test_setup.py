"""What a caller can make large, `deals` and entropy, is stored once and not with every move."""

import pytest

from stammtisch.rules.cards import DECK
from tests.support.client import ok, refused
from tests.support.stored import editing, keys_of, stored_game

DEALS = [[list(DECK[number % 3 : 12 : 3]), [], ["AS"]] for number in range(1000)]


def with_deals(api):
    return api.create(options={"rounds": 0, "duels": False}, deals=DEALS)


def with_entropy(api):
    table = api.create(seats=[{"name": "Ada"}, {}, {}])
    for _ in range(62):
        ok(table.delete(f"/seats/{table.join('Ben', entropy='🂡' * 128)}", "host"))
    table.join("Ben", entropy="x"), table.join("Cem", entropy="y")
    return table


def sent_to_redis(redis, table):
    before = redis.client.info("stats")["total_net_input_bytes"]
    for _ in range(5):
        table.step()
        ok(table.post("/messages", {"text": "Prost!"}, 0), 201)
    return redis.client.info("stats")["total_net_input_bytes"] - before


@pytest.mark.parametrize("opened", [with_deals, with_entropy])
def test_a_move_writes_no_more_than_at_a_plain_table(api, redis, opened):
    plain, table = api.create(), opened(api)
    sent_to_redis(redis, plain)  # This loads the scripts.
    assert redis.client.hstrlen(keys_of(table)[0], "setup") > 30_000
    assert sent_to_redis(redis, table) < 1.2 * sent_to_redis(redis, plain)


def test_a_game_that_has_its_deals_in_its_state_sets_them_aside_at_its_next_move(api, redis):
    table = with_deals(api)
    with editing(redis, table) as game:
        game.update(format=2, deals=DEALS, set_aside=0)
    redis.client.hdel(keys_of(table)[0], "setup")
    table.play_until(lambda view: view["round"] == 3)
    assert [event["cards"][:4] for event in table.events(0) if event["type"] == "dealt"] == [
        hands[0] for hands in DEALS[:3]
    ]
    assert stored_game(redis, table)["format"] == 4 and "deals" not in stored_game(redis, table)


def test_a_game_that_has_lost_them_is_damaged_and_not_dealt_at_random(api, redis):
    table = with_deals(api)
    redis.client.hdel(keys_of(table)[0], "setup")
    assert refused(table.get()) == (409, "game_damaged")
