"""A token that somebody else made for a seat in play sees no card until the next deal, whatever it tries."""

import uuid
from contextlib import closing
from random import Random

import pytest

from stammtisch.table.access import Caller
from tests.support.apps import ADMIN, CLUB, ENTRIES, apps, open_table
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, in_phase, of_seats, ok, play, refused, types
from tests.support.stored import arrange, secrets_from, stored_game, unchanged

KING, BYSTANDER, PEASANT = range(3)
KEY, OTHER_KEY = (f"player_{name:_<32}" for name in ("ada", "ben"))
HANDED_OVER = (409, "handed_over")


def hand_over(table, seat, by="host", **body):
    """From now on the table knows the seat by its new token. Returns the old one."""
    old, table.tokens[seat] = table.tokens.get(seat), ok(table.post(f"/seats/{seat}/token", body or None, by))["token"]
    return old


def leave(table, seat, by=None):
    ok(table.delete(f"/seats/{seat}", seat if by is None else by))
    return table.tokens[seat]


def sees_nothing(table, seat):
    """But what a spectator sees, in the view and in all the events."""
    return table.view(seat) == table.view() | {"you": seat} and table.events(seat) == table.events()


def sees_the_hand(table, redis, seat):
    dealt = [event for event in table.events(seat) if event["type"] == "dealt"][-1]
    return bool(dealt["cards"]) and table.view(seat)["hand"] == stored_game(redis, table)["state"]["hands"][seat]


def play_on(table, worker, reached):
    """The people play their first legal moves, and the service plays for the rest."""
    while not reached(game := table.summary()):
        seat = game["seats"][game["turn"]]
        if seat["bot"] or seat["handed_over"] or seat["away"]:
            worker.catch_up()
            assert table.summary()["version"] > game["version"]
        else:
            table.step()


def to_the_next_deal(table, worker):
    round = table.summary()["round"]
    play_on(table, worker, lambda game: game["round"] > round)


def crowned(table, redis, phase):
    """Past a short first round, after which the first seat is King and the last Peasant."""
    hands = ["3C", "4C", "5C", "6C"][: len(table.created["seats"]) - 1]
    arrange(redis, table, *hands, "7C 8C")
    table.play_until(in_phase(phase), lambda view: view["legal_moves"][0 if len(view["hand"]) < 2 else -1])
    return table


def players(table):
    return {row["name"]: (row["player"], row["seat"]) for row in ok(table.get("/standings"))["players"]}


@pytest.fixture(autouse=True)
def _same_cards():
    with secrets_from(Random(0)):
        yield


@pytest.fixture
def club(make_api):
    return make_api(apps=apps(*ENTRIES))


@pytest.mark.parametrize("ruleset", [KING_AND_PEASANT, KARNOEFFEL])
def test_a_token_from_the_host_sees_what_a_spectator_sees_until_the_next_deal(api, redis, worker, ruleset):
    table = api.create(ruleset)
    seat = table.summary()["turn"]
    old = hand_over(table, seat)
    assert refused(api.get(f"{table.path}/view", token=old)) == (401, "bad_token")
    assert [number for number, flag in enumerate(of_seats(table.summary(), "handed_over")) if flag] == [seat]
    assert (table.view(seat)["hand"], table.view(seat)["legal_moves"]) == ([], [])
    assert sees_nothing(table, seat)

    to_the_next_deal(table, worker)
    assert not any(of_seats(table.summary(), "handed_over")) and sees_the_hand(table, redis, seat)
    first_deal = next(event for event in table.events(seat) if event["type"] == "dealt")
    assert first_deal["cards"] == []


def test_steady_stands_in_at_once_and_no_clock_runs(api, worker):
    table = api.create(turn_seconds=30, away_after=1)
    seat = table.summary()["turn"]
    hand_over(table, seat)
    assert table.summary()["turn_deadline"] is None
    worker.catch_up()
    move = next(event for event in table.events() if event["type"] == "played")
    assert (move["seat"], move["stand_in"], move["timed_out"]) == (seat, True, False)
    assert not any(of_seats(table.summary(), "away"))
    assert {row["timeouts"] for row in ok(table.get("/standings"))["players"]} == {0}


def test_a_move_or_hint_is_refused_alike_whether_or_not_the_seat_holds_the_card(api, redis):
    table = api.create(KARNOEFFEL)
    seat = table.summary()["turn"]
    held, other = (table.view(who)["hand"][0] for who in (seat, (seat + 1) % 4))
    hand_over(table, seat)
    with unchanged(redis, table):
        replies = [table.move(seat, play(held)), table.move(seat, play(other)), table.get("/hint", seat)]
    assert {refused(reply) for reply in replies} == {HANDED_OVER}
    assert len({reply.json()["detail"] for reply in replies}) == 1


def test_a_wait_goes_on_although_the_seat_is_on_turn(api, service, monkeypatch):
    table = api.create(KARNOEFFEL)
    seat = table.summary()["turn"]
    hand_over(table, seat)
    follow = service.feeds.follow
    monkeypatch.setattr(service.feeds, "follow", lambda *args: ok(table.post("/end", who="host")) and follow(*args))
    assert service.reader.view(table.id, Caller.of(table.tokens[seat], ""), wait=3600)["status"] == "finished"


def test_an_open_stream_shows_no_secret_of_this_round_and_then_the_next_deal(api, redis, service, worker):
    table = crowned(api.create(), redis, "duel_offer")
    hand_over(table, KING)
    with closing(service.streams.of_events(table.id, Caller.of(table.tokens[KING], ""), 0)) as stream:
        batches = iter(stream)
        seen = next(batches)
        to_the_next_deal(table, worker)
        ok(table.post("/end", who="host"))
        seen += [event for batch in batches for event in batch]
    assert [bool(event["cards"]) for event in seen if event["type"] == "dealt"] == [False, True]
    assert {event["opponent_card"] for event in seen if event["type"] == "duel_hand_dealt"} == {None}


@pytest.mark.parametrize("phase", ["duel_offer", "duel_answer", "duel"])
def test_a_host_in_a_duel_cannot_see_their_own_card_through_the_other_seat(api, redis, worker, phase):
    table = crowned(api.create(), redis, phase)
    hand_over(table, KING)
    play_on(table, worker, in_phase("duel"))
    assert ok(table.get("/duel", PEASANT))["opponent_card"]
    assert ok(table.get("/duel", KING)) == ok(table.get("/duel"))
    assert sees_nothing(table, KING)


@pytest.mark.parametrize("seat", [KING, PEASANT])
def test_the_tribute_and_what_the_stand_in_gives_stay_hidden(api, redis, worker, seat):
    table = crowned(api.create(options={"king_chooses": True, "duels": False}), redis, "exchange")
    hand_over(table, seat)
    assert sees_nothing(table, seat)
    play_on(table, worker, in_phase("play"))
    assert table.view(KING + PEASANT - seat)[KING_AND_PEASANT]["exchange"]["gave"]
    assert sees_nothing(table, seat)


@pytest.mark.parametrize("sits_down_again", [False, True])
def test_a_repeat_under_the_kings_key_does_not_tell_what_was_given(api, redis, sits_down_again):
    options = {"king_chooses": True, "duels": False, "drop_in": True}
    table = crowned(api.create(options=options), redis, "exchange")
    hand = table.view(KING)["hand"]
    gift, guess = ({"type": "give", "cards": cards} for cards in (hand[:2], hand[2:4]))
    ok(table.move(KING, gift, key="7"))
    hand_over(table, KING)
    seat = table.join("Ada", token=leave(table, KING, by="host")) if sits_down_again else KING
    right, wrong = (table.move(seat, move, key="7") for move in (gift, guess))
    assert refused(right) == refused(wrong) == ((409, "not_your_turn") if sits_down_again else HANDED_OVER)


def test_talk_is_still_said_once_under_its_key(api):
    table = api.create()
    hand_over(table, 1)
    for _ in range(2):
        ok(table.post("/messages", {"text": "Deal me in"}, 1, key="1"), 201)
    assert types(table.events()).count("message") == 1


@pytest.mark.parametrize("body", [{}, {"token": KEY}, {"name": "Fritz"}])
def test_replacing_its_own_token_shows_a_seat_neither_more_nor_less(api, redis, body):
    table = api.create()
    hand_over(table, 1)
    hand_over(table, 1, by=1, **body)
    assert sees_nothing(table, 1)
    hand_over(table, 2, by=2, **body | ({"token": OTHER_KEY} if "token" in body else {}))
    assert sees_the_hand(table, redis, 2)
    assert of_seats(table.summary(), "handed_over") == [False, True, False]


def test_once_the_receiver_has_replaced_it_the_givers_token_is_dead_even_on_a_repeat(api, worker):
    table, key = api.create(), str(uuid.uuid4())
    given = table.tokens[1] = ok(table.post("/seats/1/token", who="host", key=key))["token"]
    hand_over(table, 1, by=1)
    to_the_next_deal(table, worker)
    assert ok(table.post("/seats/1/token", who="host", key=key))["token"] == given
    assert refused(api.get(f"{table.path}/view", token=given)) == (401, "bad_token")
    leave(table, 1)
    assert refused(table.post("/seats", {"name": "Ben", "token": given}, "host")) == (409, "game_full")


def test_a_repeat_with_the_same_brought_token_does_not_cost_another_round(api, redis, worker):
    table = api.create()
    hand_over(table, 1, token=KEY)
    to_the_next_deal(table, worker)
    with unchanged(redis, table):
        hand_over(table, 1, token=KEY)
    assert sees_the_hand(table, redis, 1)


def test_the_event_tells_who_did_it(api):
    table = api.create(shared_host=True)
    for by in ("host", 0, 2):
        hand_over(table, 2, by)
    assert [event["data"]["by"] for event in table.events()[-3:]] == [None, 0, 2]


def test_a_friend_lets_the_creator_back_in_only_at_a_shared_table(api):
    assert refused(api.create().post("/seats/0/token", who=1)) == (403, "forbidden")
    table = api.create(shared_host=True)
    hand_over(table, 0, by=1)
    assert sees_nothing(table, 0)


def test_a_key_that_is_host_and_player_sees_no_other_hand_by_any_change_of_seat(api, redis):
    table = api.create(seats=[{"name": "Ada", "token": KEY}, {"name": "Ben"}, {"name": "Cem"}], host_token=KEY)
    assert refused(table.post("/seats/1/token", {"token": KEY}, "host")) == (409, "already_seated")
    leave(table, 0)
    hand_over(table, 1, token=KEY)
    assert sees_nothing(table, 1)
    hand_over(table, 1, token=KEY, name="Ada")
    assert sees_nothing(table, 1)


@pytest.mark.parametrize("body", [{}, {"name": "Fritz"}])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_bots_seat_is_handed_over_too_also_after_removing_its_person(api, seat, body):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {"bot": "steady"}])
    leave(table, 1, by="host")
    hand_over(table, seat, **body)
    assert sees_nothing(table, seat)


@pytest.mark.parametrize("body", [{}, {"name": "Fritz"}])
@pytest.mark.parametrize(("ruleset", "options"), [(KARNOEFFEL, {}), (KING_AND_PEASANT, {"drop_in": True})])
def test_leaving_and_coming_back_with_the_handed_over_token_shows_nothing(api, ruleset, options, body):
    table = api.create(ruleset, 4, options=options)
    hand_over(table, 1, **body)
    assert table.join("Ben", token=leave(table, 1)) == 1
    assert sees_nothing(table, 1)


@pytest.mark.parametrize("body", [{}, {"name": "Fritz"}])
def test_an_old_token_does_not_come_back_to_a_seat_that_another_has_had_since(api, body):
    table = api.create(KARNOEFFEL)
    old = leave(table, 1)
    hand_over(table, 1, **body)
    hand_over(table, 1, by=1)
    leave(table, 1)
    assert refused(table.post("/seats", {"name": "Ben", "token": old}, "host")) == (409, "game_full")


def test_a_newcomer_in_the_seat_of_a_duellist_learns_nothing_of_the_broken_duel(api, redis):
    table = crowned(api.create(seats=4, options={"drop_in": True}), redis, "duel")
    hand_over(table, KING)
    assert table.join("Ada", token=leave(table, KING)) == KING
    assert sees_nothing(table, KING)


def test_stepping_away_and_back_a_pause_and_the_end_show_nothing(api, worker):
    table = api.create()
    hand_over(table, seat := table.summary()["turn"])
    table.set_away(seat)
    table.set_away(seat, False)
    table.change(paused=True)
    worker.catch_up()
    assert "played" not in types(table.events()) and sees_nothing(table, seat)
    table.change(paused=False)
    assert refused(table.get("/hint", seat)) == HANDED_OVER
    ok(table.post("/end", who="host"))
    assert sees_nothing(table, seat) and not any(of_seats(table.summary(), "handed_over"))


def test_the_token_plays_the_rematch_from_its_first_deal(api, redis):
    table = api.create()
    hand_over(table, 1, name="Fritz")
    ok(table.post("/end", who="host"))
    rematch = table.rematch("host")
    assert sees_the_hand(rematch, redis, 1) and of_seats(rematch.summary(), "name") == ["Ada", "Fritz", "Cem"]


def test_a_token_for_the_finished_game_does_not_open_its_rematch(api):
    table = api.create()
    ok(table.post("/end", who="host"))
    rematch = table.rematch("host")
    hand_over(table, 1)
    ok(table.post("/rematch", who=1), 201)
    assert refused(api.get(f"{rematch.path}/view", token=table.tokens[1])) == (401, "bad_token")


def test_nothing_is_handed_over_before_the_first_deal(api, redis):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}])
    hand_over(table, 1, name="Fritz")
    assert players(table) == {"Ada": (0, 0), "Fritz": (2, 1)}
    table.join("Cem")
    assert sees_the_hand(table, redis, 1)


@pytest.mark.parametrize("key", [CLUB, ADMIN])
def test_an_apps_or_admins_key_is_exempt_but_not_the_host_token_of_its_game(club, redis, key):
    table = open_table(club, CLUB)
    table.tokens["app"] = key
    hand_over(table, 1)
    assert sees_nothing(table, 1)
    hand_over(table, 1, by="app")
    assert sees_the_hand(table, redis, 1) and not any(of_seats(table.summary(), "handed_over"))


def test_the_host_of_a_seeded_game_is_exempt_but_not_the_friends_who_lack_the_seed(api, redis):
    table = api.create(seed="known", shared_host=True)
    hand_over(table, 1)
    assert sees_the_hand(table, redis, 1)
    hand_over(table, 1, by=0)
    assert sees_nothing(table, 1)


def test_a_round_in_which_a_seat_is_handed_over_is_not_abandoned_but_the_next_can_be(api, redis, clock, worker):
    table = api.create(turn_seconds=10, options={"duels": False})
    arrange(redis, table, "AC", "4C", "5C 6C")
    hand_over(table, 1)
    while table.summary()["status"] == "playing":
        clock.advance(10)
        worker.catch_up()
    assert (table.summary()["round"], table.summary()["end_reason"]) == (2, "abandoned")


def test_leaving_and_coming_back_restarts_a_turns_clock_only_once(api, clock):
    table = api.create(KARNOEFFEL, turn_seconds=30, bot_delay_ms=20_000)
    seat, deadlines = table.summary()["turn"], []
    for _ in range(3):
        deadlines.append(table.summary()["turn_deadline"])
        clock.advance(5)
        table.join("Ada", token=leave(table, seat))
    assert deadlines[0] < deadlines[1] == deadlines[2]


def test_the_seat_keeps_its_player_and_a_substitute_takes_over_at_the_next_deal(api, redis, worker):
    table = api.create(options={"duels": False})
    arrange(redis, table, "AC", "4C", "5C 6C")
    hand_over(table, 0, name="Fritz")
    hand_over(table, 1)
    assert players(table) == {"Ada": (0, 0), "Ben": (1, 1), "Cem": (2, 2)}
    to_the_next_deal(table, worker)
    assert players(table) == {"Ada": (0, None), "Ben": (1, 1), "Cem": (2, 2), "Fritz": (3, 0)}
    assert [player["name"] for player in ok(table.get("/record"))["rounds"][0]["players"]] == ["Ada", "Ben", "Cem"]


def test_a_substitute_in_play_is_not_away_because_the_one_before_was(api, redis, worker):
    table = api.create(options={"duels": False})
    arrange(redis, table, "AC", "4C", "5C 6C")
    for seat in (0, 1):
        ok(table.patch(f"/seats/{seat}", {"away": True}, seat))
    hand_over(table, 0, name="Fritz")
    hand_over(table, 1)
    to_the_next_deal(table, worker)
    assert of_seats(table.summary(), "away") == [False, True, False]


def test_a_substitute_does_not_inherit_the_timeouts_in_a_row(club, clock, worker):
    table = open_table(club, CLUB, turn_seconds=10, away_after=2)
    seat = table.summary()["turn"]
    for hands_over in (True, False):
        play_on(table, worker, lambda summary: summary["turn"] == seat)
        clock.advance(10)
        worker.catch_up()
        if hands_over:
            hand_over(table, seat, by="app", name="Fritz")
    assert sum(event["timed_out"] or 0 for event in table.events()) == 2
    assert not table.summary()["seats"][seat]["away"]


def test_a_substitute_in_the_waiting_room_must_still_check_in(api):
    table = api.create(seats=[{"name": "Ada", "away": True}, {"name": "Ben"}, {"name": "Cem"}])
    hand_over(table, 0, name="Fritz")
    assert table.summary()["status"] == "waiting"


def test_another_ref_is_a_substitute_and_the_players_own_is_not(club, redis, worker):
    table = open_table(club, CLUB, options={"duels": False})
    leave(table, 0)
    hand_over(table, 0)
    hand_over(table, 0, by="app", ref="ada")
    hand_over(table, 1, by="app", ref="fritz")
    assert of_seats(ok(table.get("", "app")), "ref") == ["ada", "fritz", "cem"]
    arrange(redis, table, "AC", "4C", "5C 6C")
    to_the_next_deal(table, worker)
    assert of_seats(table.summary(), "player") == [0, 3, 2]


def test_one_whose_seat_has_opened_while_they_wait_as_a_substitute_holds_none(club, redis):
    table = crowned(open_table(club, CLUB, 4, options={"drop_in": True}), redis, "duel_offer")
    hand_over(table, 1, by="app", name="Fritz")
    hand_over(table, 2, by="app", ref="ben")
    leave(table, 1)
    [ben] = [row for row in ok(table.get("/standings"))["players"] if row["name"] == "Ben"]
    assert (ben["seat"], ben["left"], ben["rounds"]) == (None, True, 1)


def test_a_key_that_has_been_two_players_comes_back_as_the_last_to_go(api):
    table = api.create(KARNOEFFEL, [{"name": "Ada"}, {"name": "Ben", "token": KEY}, {"name": "Cem"}, {"name": "Dora"}])
    leave(table, 1)
    hand_over(table, 0, token=KEY)
    assert table.join("Ben", token=leave(table, 0)) == 0


def test_only_the_hosts_own_token_replaces_itself_and_the_old_one_is_withdrawn(api):
    table = api.create(shared_host=True)
    assert refused(table.post("/host-token", who=0)) == (403, "forbidden")
    new = ok(table.post("/host-token", who="host"))["host_token"]
    assert refused(table.post("/seats/1/token", who="host")) == (401, "bad_token")
    table.tokens["host"] = new
    hand_over(table, 1)
    assert sees_nothing(table, 1)
