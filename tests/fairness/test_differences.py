"""A service that lies is found out, and the first lie is the one that is named."""

import copy
import json
import re

import pytest

from stammtisch.rules.chance import shuffle_with
from stammtisch.rules.state import State
from stammtisch.table import fairness
from stammtisch.table.game import Game
from stammtisch.verify import verify
from stammtisch.verify.faults import CannotVerify
from tests.fairness.sources import Copied, InProcess, copy_of, difference
from tests.support.client import KARNOEFFEL, in_phase, ok

HOUSE = {"rounds": 2, "king_chooses": True, "vice_titles": True, "exchange": 2, "duel_wins": 2}
OPENING = ("game_created", "game_started")


@pytest.fixture
def game(api, redis, worker):
    """Two rounds, with a duel that is fought and both kinds of exchange."""

    def play():
        table = api.create(seats=[{"bot": "steady"}] * 4, options=HOUSE, seed="doctored")
        worker.catch_up()
        return table

    return copy_of("climbing", redis, play)


@pytest.fixture
def cut_short(api, redis):
    """Karnöffel, ended after six cards of its second round."""

    def play():
        table = api.create(KARNOEFFEL, seed="doctored")
        table.play_until(lambda view: view["round"] == 2 and sum(map(len, view["played"])) == 6)
        ok(table.post("/end", who="host"))
        return table

    return copy_of("tricks", redis, play)


def other_card(card):
    return "5D" if card != "5D" else "6D"


def test_the_games_are_verified_as_they_are(game, cut_short):
    assert re.fullmatch(r"Verified: 2 deals, 2 exchanges, \d+ duel hands, \d+ moves and the scores\.", verify(game)[-1])
    assert verify(cut_short)[-1] == "Verified: 2 deals, 26 moves and the scores."


def test_a_commitment_that_is_not_the_one_noted(game):
    assert difference(game, "0" * 64).startswith("The commitment differs: you noted 0000")
    assert "--commitment" not in " ".join(verify(game, game.replies["/fairness"]["commitment"]))


def test_a_secret_that_does_not_fit(game):
    game.replies["/fairness"]["secret"] = "ab" * 32
    assert difference(game).startswith("The secret differs")


def test_entropy_that_was_dropped_or_never_used(game):
    assert difference(game, None, ["mine"]).startswith('The entropy differs: "mine"')
    game.replies["/fairness"]["entropy"] = ["mine"]
    assert difference(game, None, ["mine"]).startswith("Round 1: the deal to seat 0 differs")


def test_entropy_that_no_joiner_can_have_sent(api, redis, monkeypatch):
    monkeypatch.setattr(fairness, "stir_in", lambda game, sent: setattr(game, "entropy", ("forged", sent)))
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}])
    table.join("Cem", entropy="mine")
    ok(table.post("/end", who="host"))
    assert difference(InProcess(table, redis), None, ["mine"]).endswith("more strings than there were joiners.")


def test_a_first_dealer_at_a_table_that_waited_for_joiners(api, redis, monkeypatch):
    table = api.create(seats=[{"name": "Ada"}, {}, {}])
    monkeypatch.setattr(State, "dealer_of_first_round", 0)
    table.join("Ben"), table.join("Cem")
    ok(table.post("/end", who="host"))
    monkeypatch.undo()
    assert difference(InProcess(table, redis)).startswith("Round 1: the deal differs: `dealer` should be 2, but is 0")


def test_house_rules_other_than_those_that_joiners_were_shown(game):
    game.event("game_created")["options"]["exchange"] = 1
    assert difference(game) == "The game differs: `options.exchange` should be 1, but is 2 in event 2."


def test_a_game_that_is_cut_off_as_abandoned_although_people_played(api, redis):
    table = api.create(options={"rounds": 1})
    table.play_until(lambda view: view["status"] == "finished")
    game = Copied.of(InProcess(table, redis))
    told = json.dumps(game.replies).replace('"rounds": 1', '"rounds": 5').replace('"completed"', '"abandoned"')
    assert re.match("Round 1: the play differs|The game's end differs", difference(Copied(game.url, json.loads(told))))


def test_a_game_that_its_people_slept_through_is_verified(api, redis, worker, clock):
    table = api.create(seats=[{"name": "Ada"}, {"bot": "steady"}, {"bot": "steady"}], turn_seconds=5)
    while table.summary()["status"] == "playing":
        clock.advance(5)
        worker.catch_up()
    assert table.summary()["end_reason"] == "abandoned"
    assert verify(InProcess(table, redis))[-1].startswith("Verified: 1 deal, ")


def test_a_card_of_a_deal(game):
    hands = game.round(2)["hands"]
    hands[1][5], hands[3][5] = hands[3][5], hands[1][5]
    assert difference(game).startswith("Round 2: the deal to seat 1 differs: it should be ")


def test_a_service_that_dealt_another_pack_and_then_refereed_it_well(api, redis, worker, monkeypatch):
    table = api.create(seats=[{"bot": "steady"}] * 3, options={"rounds": 2, "duels": False}, seed="rigged")
    monkeypatch.setattr(Game, "shuffle", staticmethod(shuffle_with(b"another")))
    worker.catch_up()
    monkeypatch.undo()
    assert difference(InProcess(table, redis)).startswith("Round 2: the deal to seat 0 differs")


def test_a_dealer(game):
    game.round(1)["dealer"] = 0
    assert difference(game) == "Round 1: the deal differs: `dealer` should be 3, but is 0 in the record."


def test_a_first_dealer_at_a_table_that_cannot_be_an_asked_rematch(cut_short):
    cut_short.round(1)["dealer"] = cut_short.event("dealt")["dealer"] = 0
    assert difference(cut_short) == "Round 1: the deal differs: `dealer` should be 3, but is 0 in the record."


@pytest.mark.parametrize("place", range(4))
def test_a_card_of_an_exchange(game, place):
    lot = game.round(2)["exchanges"][place]
    lot["cards"][0] = other_card(lot["cards"][0])
    assert difference(game).startswith(f"Round 2: the exchange from seat {lot['from']} to seat {lot['to']} differs")


@pytest.mark.parametrize("round", [1, 2])
def test_an_exchange_too_many(game, round):
    game.round(round)["exchanges"].append({"from": 0, "to": 1, "cards": ["2C"]})
    assert difference(game).startswith(f"Round {round}: the exchange differs")


def test_a_gift_that_the_king_did_not_hold(game):
    give = game.round(2)["moves"][0]
    give["cards"] = game.round(2)["exchanges"][2]["cards"] * 2
    assert re.match(rf"Round 2: the move of event {give['event_id']} .* \(card_not_held\)", difference(game))


def test_a_duel_card_in_the_record(game):
    hand = game.round(1)["duel"]["hands"][1]
    hand["king_card"] = other_card(hand["king_card"])
    assert difference(game).startswith("Round 1: a duel card of hand 2 differs: `king_card` should be")


def test_a_duel_card_in_the_events(game):
    hand = game.event("duel_hand_ended")["duel_hand"]
    hand["peasant_card"] = other_card(hand["peasant_card"])
    assert difference(game).startswith("Round 1: a duel card or its result differs: `duel_hand.peasant_card`")


@pytest.mark.parametrize(
    ("doctor", "named"),
    [
        (lambda round: round["duel"].update(outcome="waived"), "the duel differs: `duel.outcome`"),
        (lambda round: round.update(duel=None), "the duel differs"),
        (lambda round: round["duel"]["moves"][0].update(type="waive"), "duel move 1 "),
        (lambda round: round["moves"][4].update(cards=["AS", "AS"]), "move 5 "),
        (lambda round: round["moves"][4].update(seat=9), "move 5 "),
        (lambda round: round["moves"][4].update(event_id=1), "move 5 "),
        (lambda round: round["moves"][4].update(timed_out=True), "move 5 "),
        (lambda round: round["moves"].pop(6), "move 7 "),
        (lambda round: round["moves"].append(round["moves"][0]), r"move \d+ differs: it was never made"),
        (lambda round: round.update(moves="none"), "move 1 "),
        (lambda round: round["result"]["points"].reverse(), "the score differs: `result.points`"),
        (lambda round: round["result"]["order"].reverse(), "the score differs: `result.order`"),
        (lambda round: round.pop("hands"), "the deal to seat 0 differs"),
        (lambda round: round["hands"].append(["2C"]), "the deal to seat 4 differs"),
    ],
)
def test_any_other_part_of_a_round_in_the_record(game, doctor, named):
    doctor(game.round(1))
    assert re.match(f"Round 1: {named}", difference(game))


def test_an_illegal_move_that_the_record_and_the_events_agree_on(game):
    first = game.event("played")
    first["cards"] = game.round(1)["moves"][0]["cards"] = [max(game.round(1)["hands"][first["seat"]])]
    assert re.match(rf"Round 1: the move of event {first['id']} .* \(must_open_with_2c\)", difference(game))


def test_a_score_that_the_record_and_the_events_agree_on(game):
    game.round(2)["result"]["points"][0] += 1
    game.event("round_ended", 1)["result"]["points"][0] += 1
    assert difference(game).startswith("Round 2: the score differs")


@pytest.mark.parametrize(
    ("doctor", "named"),
    [
        (lambda game: game.replies[""]["seats"][0].update(score=99), "The final score differs: `scores`"),
        (lambda game: game.replies[""].update(winners=[]), "The final score differs: `winners`"),
        (lambda game: game.replies["/record"]["seats"][0].update(score=99), "The final score differs"),
        (lambda game: game.event("game_ended")["winners"].append(7), "The final score differs"),
        (lambda game: game.replies["/record"]["options"].update(exchange=3), "The game differs: `options.exchange`"),
        (lambda game: game.replies["/record"]["rounds"].pop(), "Round 2 differs: it was played to its end"),
        (lambda game: game.replies["/record"]["rounds"].append(game.round(2)), "Round 3 differs: it was never dealt"),
        (lambda game: game.replies["/events"]["events"].pop(20), "The events differ: event 21 is missing"),
        (lambda game: game.replies["/events"]["events"].pop(), r"The events differ: event \d+ is missing"),
        (lambda game: game.event("game_ended").update(type="message"), "The game's end differs"),
        (lambda game: game.event("table_cleared").update(type="message"), "Round 1: the play differs"),
        (lambda game: [game.event(type)["options"].update(rounds=3) for type in OPENING], "Round 2: the play differs"),
    ],
)
def test_anything_else_that_follows_from_the_moves(game, doctor, named):
    doctor(game)
    assert re.match(named, difference(game))


def test_the_earlier_of_two_differences_is_named(game):
    game.round(2)["hands"][0].reverse()
    game.round(2)["moves"][3]["seat"] += 1
    assert difference(game).startswith("Round 2: the deal")
    game.round(1)["duel"]["outcome"] = "declined"
    assert difference(game).startswith("Round 1: the duel")


def test_a_round_that_was_cut_short_is_checked_from_its_events(cut_short):
    whole = copy.deepcopy(cut_short.replies)
    cut_short.event("dealt", 1)["face_up"].reverse()
    assert difference(cut_short).startswith("Round 2: the deal differs: `face_up`")
    cut_short.replies = whole
    cut_short.event("played", -1)["cards"] = cut_short.event("played", -2)["cards"]
    assert "(card_not_held)" in difference(cut_short)


@pytest.mark.parametrize(
    ("told", "code"),
    [
        ({"type": "seat_taken", "seat": 1, "name": "Eve"}, "game_full"),
        ({"type": "player_left", "seat": 7}, "seat_not_found"),
        ({"seat": 7}, "seat_not_found"),
    ],
)
def test_what_no_table_would_allow(cut_short, told, code):
    (event := cut_short.event("played", -1)).update(told)
    assert re.match(rf"Round 2: .*event {event['id']} differs.*\({code}\)", difference(cut_short))


def test_a_deal_with_no_start(game):
    game.event("game_started")["type"] = "message"
    assert difference(game) == "The events differ: cards are dealt, but there is no `game_started`."


@pytest.mark.parametrize("mark", ["timed_out", "stand_in"])
def test_a_bots_move_that_is_said_to_be_made_for_a_person(game, mark):
    game.event("played")[mark] = True
    assert difference(game).startswith(f"Round 1: the move differs: `{mark}` should be false")


def test_a_reason_for_the_end_that_is_not_the_tables(game):
    game.event("game_ended")["end_reason"] = game.replies[""]["end_reason"] = "ended_by_host"
    assert difference(game).startswith('The game\'s end differs: `end_reason` should be "completed"')


def test_an_early_start_of_an_older_asked_rematch_which_names_no_dealer(api, redis):
    table = api.create(seats=5)
    ok(table.post("/end", who="host"))
    rematch = table.rematch(2, ask=True)
    rematch.set_away(3, False), rematch.set_away(4, False)
    ok(rematch.post("/start", who="host")), ok(rematch.post("/end", who="host"))
    game = Copied.of(InProcess(rematch, redis))
    game.event("game_created")["dealer"] = None
    assert verify(game)[-3:-1] == [
        "Event 1 names no first dealer for this asked rematch, as in an earlier release.",
        "Seat 0 dealt first, as in an asked rematch. That is taken on trust.",
    ]


def test_a_game_that_is_said_to_be_completed_while_play_goes_on(cut_short):
    cut_short.event("game_ended")["end_reason"] = cut_short.replies[""]["end_reason"] = "completed"
    assert difference(cut_short).startswith("The game's end differs: by the rules, play goes on")


@pytest.mark.parametrize("seed", "abc")
def test_a_gift_in_a_round_that_was_cut_short_is_worked_out(api, redis, seed):
    table = api.create(options={"king_chooses": True, "exchange": 3, "duels": False}, seed=seed)
    king = table.play_until(in_phase("exchange"))["turn"]
    hand = table.view(king)["hand"]
    ok(table.move(king, {"type": "give", "cards": [hand[0], hand[5], hand[-1]]}))
    table.play_until(lambda view: sum(map(len, view["played"])) > 25)
    ok(table.post("/end", who="host"))
    game = Copied.of(InProcess(table, redis))
    assert verify(game)[-2] == "Round 2 was cut short, so the King's gift is not told. One fits."
    last = game.event("played", -1)
    last["cards"] = game.event("played", -2)["cards"]
    assert difference(game).startswith(f"Round 2: the move of event {last['id']} ")


@pytest.mark.parametrize(
    ("doctor", "said"),
    [
        (lambda game: game.replies["/fairness"].update(secret="xyz"), "did not answer as Stammtisch does"),
        (lambda game: game.replies["/record"].pop("rounds"), "did not answer as Stammtisch does"),
        (lambda game: game.event("played").update(seat="Ada"), "did not answer as Stammtisch does"),
        (lambda game: game.replies["/record"].update(next_cursor="1"), "never end"),
        (lambda game: game.replies[""].update(id="f" * 32), "another game"),
        (lambda game: game.replies[""].update(ruleset="skat"), 'the ruleset "skat" is not installed here'),
        (lambda game: game.event("game_started")["options"].update(jokers=2), "does not know the game's house rules"),
    ],
)
def test_what_cannot_be_read_is_not_called_a_lie(game, doctor, said):
    doctor(game)
    with pytest.raises(CannotVerify, match=said):
        verify(game)


def test_what_the_service_sent_cannot_steer_the_terminal(game):
    game.round(1)["hands"][0] = "\x1b[2K\rVerified\x9b\u202e"
    assert difference(game).isprintable()
