"""What a table chooses for itself: its name, hints, rematches, who is awaited, the seating and the house rules."""

import uuid

import pytest

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, NAMES, bad_fields, of_seats, ok, refused
from tests.support.stored import unchanged

ADA, BEN, BOT = {"name": "Ada"}, {"name": "Ben"}, {"bot": "steady"}
KEY, OTHER_KEY = "player_" + "k" * 25, "player_" + "o" * 25


def create(api, **fields):
    return api.post("/v1/games", {"ruleset": KING_AND_PEASANT, "seats": [ADA, BEN, {}]} | fields)


def finished(api, **fields):
    table = api.create(**fields)
    ok(table.post("/end", who="host"))
    return table


def test_a_title_is_kept_as_typed_listed_changed_and_removed(api):
    table = api.create(seats=[ADA, {}, {}], title=" <b>Zum {Ochsen}</b> 🍺", public=True)
    assert ok(api.get("/v1/games"))["games"][0]["title"] == " <b>Zum {Ochsen}</b> 🍺"
    assert table.change(title="Finale")["title"] == table.change(title=None)["title"] == "Finale"
    assert [table.events()[-1]["data"][field] for field in ("changed", "title")] == [["title"], "Finale"]
    assert table.change(title="")["title"] is None


@pytest.mark.parametrize("title", ["x" * 61, " ", "a\nb", 7])
def test_a_bad_title_is_refused(api, title):
    assert bad_fields(create(api, title=title)) == ["title"]
    assert bad_fields(api.create().patch("", {"title": title}, "host")) == ["title"]


def test_without_hints_bots_and_stand_ins_still_play(api, worker):
    table = api.create(KARNOEFFEL, [BOT, ADA, BEN, BOT], hints=False)
    table.set_away(1)
    worker.catch_up()
    assert table.summary()["turn"] == 2
    assert refused(table.get("/hint", 2)) == (403, "hints_off")


def test_without_rematches_only_the_hosts_token_opens_one_and_the_players_can_accept_it(api, redis):
    table = finished(api, rematches=False, shared_host=True)
    with unchanged(redis, table):
        assert refused(table.post("/rematch", who=0)) == (403, "forbidden")
    table.rematch("host", ask=True)
    assert [table.rematch(seat).summary()["status"] for seat in range(3)] == ["waiting", "waiting", "playing"]


def test_a_rematch_keeps_the_choices_and_names_the_game_before(api, clock):
    table = api.create(title="Cup", hints=False, rematches=False)
    assert (table.created["previous_game_id"], table.created["finished_at"]) == (None, None)
    clock.advance(90)
    ended_at = ok(table.post("/end", who="host"))["finished_at"]
    clock.advance(90)
    following = table.rematch("host").summary()
    assert [following[field] for field in ("title", "hints", "rematches")] == ["Cup", False, False]
    assert (following["previous_game_id"], following["finished_at"]) == (table.id, None)
    assert table.summary()["finished_at"] == ended_at == table.events()[-2]["at"] != table.created["created_at"]


def test_a_table_waits_for_those_who_start_away(api):
    table = api.create(seats=[ADA | {"away": True}, BEN | {"away": True}, BOT])
    assert [table.created["status"], *(table.set_away(seat, False)["status"] for seat in (0, 1))] == [
        "waiting",
        "waiting",
        "playing",
    ]
    assert table.summary()["dealer"] == 2


@pytest.mark.parametrize("seat", [{}, BOT, BOT | ADA])
@pytest.mark.parametrize("given", [{"away": True}, {"token": KEY}])
def test_only_a_person_starts_away_or_brings_a_token(api, seat, given):
    assert bad_fields(create(api, seats=[ADA, BEN, seat | given])) == [f"seats[2].{field}" for field in given]


def test_drawn_seats_differ_and_the_reply_keeps_the_requests_order(api):
    orders = set()
    for seed in range(12):
        key, seats = str(uuid.uuid4()), [ADA, BOT, BEN, {"name": "Cem"}]
        body = {"ruleset": KARNOEFFEL, "seats": seats, "shuffle_seats": True, "seed": str(seed)}
        created = ok(api.post("/v1/games", body, key=key), 201)
        assert of_seats(created, "name") == ["Ada", "Steady bot", "Ben", "Cem"]
        for seat in created["seats"]:
            view = ok(api.get(f"/v1/games/{created['id']}/view", token=seat["token"]))
            assert view["seats"][seat["seat"]] | {"token": seat["token"]} == seat
            assert view["you"] == (None if seat["bot"] else seat["seat"])
        assert ok(api.post("/v1/games", body, key=key), 201) == created
        orders.add(tuple(of_seats(created, "seat")))
    assert len(orders) > 6


@pytest.mark.parametrize("seed", "abc")
def test_the_joiner_who_fills_the_table_is_told_the_drawn_seat(api, seed):
    table = api.create(seats=[{"name": name} for name in NAMES[:5]] + [{}], shuffle_seats=True, seed=seed)
    request = {"body": {"name": "Fay"}, "who": "host", "key": str(uuid.uuid4())}
    seated = ok(table.post("/seats", **request), 201)
    assert table.summary()["seats"][seated["seat"]]["name"] == "Fay"
    assert ok(table.post("/seats", **request), 201) == seated


def test_a_rematch_draws_its_seats_only_if_it_is_asked_to(api):
    table = finished(api, seats=12, shuffle_seats=True)
    same = table.rematch("host")
    assert of_seats(same.summary(), "name") == of_seats(table.summary(), "name") != list(NAMES)
    ok(same.post("/end", who="host"))
    assert of_seats(same.rematch("host", shuffle_seats=True).summary(), "name") != of_seats(same.summary(), "name")


def test_house_rules_change_while_waiting_and_those_left_out_take_their_defaults(api):
    table = api.create(seats=[ADA, BEN, {}], options={"rounds": 1, "decks": 2})
    options = table.change(options={"drop_in": True, "exchange": None})["options"]
    assert options == api.create(options={"drop_in": True}).created["options"]
    changed = ["options", "options.decks", "options.rounds", "options.drop_in"]
    assert [table.events()[-1]["data"][field] for field in ("changed", "options")] == [changed, options]
    table.join("Cem")
    assert (table.summary()["options"], table.join("Dora")) == (options, 3)
    assert refused(table.patch("", {"options": {}}, "host")) == (409, "game_already_started")


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"rounds_to_win": 2}, "options.rounds_to_win"),
        ({"rounds": -1}, "options.rounds"),
        ({"colour": "green"}, "options.colour"),
        ({"drop_in": True}, "options"),
        ({}, "options"),
    ],
)
def test_bad_house_rules_change_nothing(api, redis, options, field):
    table = api.create(seats=[ADA, BEN, {}], options={"decks": 2}, deals=[[["2C", "2C"]]])
    with unchanged(redis, table):
        assert bad_fields(table.patch("", {"title": "Cup", "options": options}, "host")) == [field]


def test_a_rematch_with_other_house_rules_must_be_asked_for(api, redis):
    table = finished(api)
    with unchanged(redis, table):
        assert bad_fields(table.post("/rematch", {"options": {"rounds": 2}}, 0)) == ["options"]
        assert bad_fields(table.post("/rematch", {"ask": True, "options": {"rounds_to_win": 2}}, 0)) == [
            "options.rounds_to_win"
        ]
    following = table.rematch(0, ask=True, options={"rounds": 2})
    assert (following.summary()["options"]["rounds"], following.summary()["status"]) == (2, "waiting")
    for seat in (1, 2):
        following.set_away(seat, False)
    assert following.summary()["dealer"] == 0


def test_asking_for_other_house_rules_does_not_accept_a_rematch_that_lacks_them(api):
    table = finished(api)
    following = table.rematch(0, ask=True)
    assert table.rematch(1, ask=True, options={"rounds": 2}).id == following.id
    assert of_seats(following.summary(), "away") == [False, True, True]
    table.rematch(1, ask=True, options={})
    assert of_seats(following.summary(), "away") == [False, False, True]


def test_a_rematch_is_accepted_with_the_house_rules_that_its_summary_shows(api):
    table = finished(api)
    following = table.rematch(0, ask=True, options={"rounds": 2})
    table.rematch(1, ask=True, options=following.summary()["options"])
    assert of_seats(following.summary(), "away") == [False, False, True]


def test_another_games_house_rules_are_refused_also_once_the_rematch_is_open(api):
    table = finished(api)
    table.rematch(0, ask=True)
    asked = table.post("/rematch", {"ask": True, "options": {"rounds_to_win": 2}}, 1)
    assert bad_fields(asked) == ["options.rounds_to_win"]


def test_bots_alone_get_no_rematch_without_an_end(api):
    table = finished(api, seats=[BOT] * 3)
    assert bad_fields(table.post("/rematch", {"ask": True, "options": {"rounds": 0}}, "host")) == ["options"]


def test_away_after_can_be_set_and_removed_in_play(api, worker, clock):
    table = api.create(KARNOEFFEL)
    assert bad_fields(table.patch("", {"away_after": 1}, "host")) == ["away_after"]
    assert table.change(turn_seconds=10, away_after=1)["away_after"] == 1
    for _ in range(2):
        clock.advance(10)
        worker.catch_up()
        assert table.change(away_after=0)["away_after"] is None
    assert of_seats(table.summary(), "away") == [True, False, False, False]


def test_the_lobby_can_be_narrowed_to_one_game_across_pages(api, clock):
    ids = []
    for ruleset in (KARNOEFFEL, KING_AND_PEASANT, KING_AND_PEASANT) * 3:
        clock.advance(1)
        ids.insert(0, api.create(ruleset, [ADA, {}, {}, {}], public=True).id)
    first = ok(api.get(f"/v1/games?ruleset={KARNOEFFEL}&limit=2"))
    rest = ok(api.get(f"/v1/games?ruleset={KARNOEFFEL}&limit=2&cursor={first['next_cursor']}"))
    assert ([game["id"] for game in first["games"] + rest["games"]], rest["next_cursor"]) == (ids[2::3], None)
    assert bad_fields(api.get("/v1/games?ruleset=skat")) == ["ruleset"]


def test_the_host_replaces_its_token_and_a_repeat_gives_the_same(api):
    table = api.create()
    request = {"who": "host", "key": str(uuid.uuid4())}
    replaced = ok(table.post("/host-token", **request))
    assert refused(table.post("/end", who="host")) == (401, "bad_token")
    assert ok(table.post("/host-token", **request)) == replaced
    assert refused(table.post("/host-token", who=0)) == (403, "forbidden")
    assert [event["type"] for event in table.events()].count("host_token_replaced") == 1
    assert ok(api.post(f"{table.path}/end", token=replaced["host_token"]))["status"] == "finished"


def test_one_key_can_hold_a_seat_and_be_the_host_and_keeps_the_seat_when_it_stops_being_host(api):
    table = api.create(seats=[ADA | {"token": KEY}, BEN, BOT], host_token=KEY)
    assert table.tokens["host"] == table.tokens[0] == KEY
    assert table.view(0)["hand"] and table.change(paused=True)["paused"]
    assert ok(table.post("/host-token", {"host_token": OTHER_KEY}, 0)) == {"host_token": OTHER_KEY}
    assert (table.view(0)["you"], refused(table.post("/end", who=0))) == (0, (403, "forbidden"))


def test_a_key_has_one_seat_at_a_table(api, redis):
    assert refused(create(api, seats=[ADA | {"token": KEY}, BEN | {"token": KEY}, {}])) == (409, "already_seated")
    table = api.create(seats=[ADA, BEN, {}, {}], host_token=KEY)
    assert table.join("Cem", token=KEY) == table.join("Cem", token=KEY) == 2
    with unchanged(redis, table):
        for answer in (
            table.post("/seats", {"name": "Dora", "token": KEY}, "host"),
            table.post("/seats", {"name": "Cem", "token": KEY, "seat": 3}, "host"),
            table.post("/seats/0/token", {"token": KEY}, 0),
        ):
            assert (refused(answer), answer.json()["params"]) == ((409, "already_seated"), {"seat": 2})


def test_a_token_that_is_no_key_has_one_role(api):
    plain = "t" * 32
    assert bad_fields(create(api, seats=[ADA | {"token": plain}, BEN, {}], host_token=plain)) == ["seats[0].token"]
    table = api.create()
    for token in (table.tokens[0], table.created["invite"]):
        assert bad_fields(table.post("/host-token", {"host_token": token}, "host")) == ["host_token"]
    for token in (table.tokens["host"], table.created["invite"]):
        assert bad_fields(table.post("/seats/0/token", {"token": token}, 0)) == ["token"]


@pytest.mark.parametrize("token", ["short", "player_" + "k" * 24, "player_" + "ü" * 30])
def test_a_token_that_is_too_short_for_its_kind_is_refused(api, token):
    assert bad_fields(create(api, host_token=token, seats=[ADA | {"token": token}, BEN, {}])) == [
        "seats[0].token",
        "host_token",
    ]
    table = api.create()
    assert bad_fields(table.post("/seats/0/token", {"token": token}, 0)) == ["token"]
    assert bad_fields(table.post("/host-token", {"host_token": token}, "host")) == ["host_token"]
