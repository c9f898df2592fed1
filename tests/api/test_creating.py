import re

import pytest

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, bad_fields, ok, types


def test_the_rulesets_come_with_player_counts_and_defaults(api):
    offered = {ruleset["id"]: ruleset for ruleset in ok(api.get("/v1/rulesets"))["rulesets"]}
    assert {id: (r["min_players"], r["max_players"]) for id, r in offered.items()} == {
        KING_AND_PEASANT: (3, 12),
        KARNOEFFEL: (4, 4),
    }
    defaults = {option["name"]: option["default"] for option in offered[KARNOEFFEL]["options"]}
    assert defaults == {"rounds_to_win": 3, "devil_first_lead": True}


def test_a_named_seat_gets_a_token_a_bot_gets_none_and_an_empty_one_stays_open(api):
    created = api.create(seats=[{"name": "Ada"}, {"bot": "steady"}, {}]).created
    assert [(s["seat"], s["bot"], bool(s["token"])) for s in created["seats"]] == [
        (0, None, True),
        (1, "steady", False),
        (2, None, False),
    ]
    assert (created["status"], created["open_seats"]) == ("waiting", [2])


def test_the_location_header_leads_to_the_summary(api):
    response = api.post("/v1/games", {"ruleset": KARNOEFFEL, "seats": [{}] * 4})
    assert ok(api.get(response.headers["Location"]))["id"] == response.json()["id"]


def test_a_full_table_is_dealt_at_once(api):
    table = api.create()
    assert types(table.events()) == ["game_created", "game_started", "dealt"]
    assert [seat["card_count"] for seat in table.summary()["seats"]] == [18, 17, 17]


def test_options_come_back_with_their_defaults_filled_in(api):
    assert api.create(seats=6, options={"rounds": 3, "duels": None}).summary()["options"] == {
        "decks": 2,
        "exchange": 2,
        "opening": "all_twos",
        "duels": True,
        "duel_wins": 1,
        "duel_fold_limit": 5,
        "rounds": 3,
        "drop_in": False,
        "count": "at_least",
        "twos_high": False,
        "equal_rank": False,
        "final_pass": False,
        "revolution": False,
        "vice_titles": False,
        "king_chooses": False,
        "leader": "lowest_club",
    }


def test_ids_and_tokens_are_long_and_owe_nothing_to_the_seed(api):
    tables = [api.create(seed="same") for _ in range(2)]
    drawn = [text for t in tables for text in (t.id, t.created["invite"], *filter(None, t.tokens.values()))]
    assert len(set(drawn)) == 12
    assert all(re.fullmatch(r"[\w-]{32,}", text) for text in drawn)


@pytest.mark.parametrize("ruleset", [KING_AND_PEASANT, KARNOEFFEL])
def test_a_seed_gives_the_same_deals_and_nothing_else_does(api, ruleset):
    hands = [api.create(ruleset, seed=seed).view(0)["hand"] for seed in ("a", "a", "b", None, None)]
    assert hands[0] == hands[1]
    assert len(set(map(tuple, hands))) == 4


def test_play_does_not_shift_the_later_deals_of_a_seed(api):
    first, second = (api.create(KARNOEFFEL, seed="a") for _ in range(2))
    first.play_until(lambda view: view["round"] == 2)
    second.play_until(lambda view: view["round"] == 2, lambda view: view["legal_moves"][-1])
    assert first.view(0)["hand"] == second.view(0)["hand"]


def test_a_seeded_game_says_so_but_does_not_show_its_seed(api):
    table = api.create(seed="sesame")
    assert (table.view()["seeded"], api.create().view()["seeded"]) == (True, False)
    assert "sesame" not in str([table.created, table.view(0), table.events(0)])


def test_a_public_game_cannot_be_seeded(api):
    body = {"ruleset": KARNOEFFEL, "seats": [{}] * 4, "public": True, "seed": "a"}
    assert bad_fields(api.post("/v1/games", body)) == ["seed"]


@pytest.mark.parametrize("seconds", [1, 604_800])
def test_the_clock_may_be_from_a_second_to_a_week(api, seconds):
    assert api.create(turn_seconds=seconds).view()["turn_seconds"] == seconds
