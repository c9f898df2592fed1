"""The commitment, the players' entropy, and hands that are set up. tests/fairness has `stammtisch verify`."""

import hashlib
import hmac
import uuid

import pytest

from stammtisch.rules.cards import DECK
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Table, bad_fields, ok, refused
from tests.support.stored import stored_game

ADA = {"name": "Ada"}


def proof(table):
    return ok(table.get("/fairness"))


def dealt(table, seat):
    return [event["cards"] for event in table.events(seat) if event["type"] == "dealt"]


def pack_of(secret, entropy, round):
    key = bytes.fromhex(secret)
    for text in entropy:
        key = hmac.digest(key, f"entropy/{text}".encode(), "sha256")
    order = sorted(range(52), key=lambda place: hmac.digest(key, f"shuffle/deal/{round}/{place}".encode(), "sha256"))
    return [DECK[place] for place in order]


@pytest.mark.parametrize("entropy", [[], ["Grüß Gott 🂡", " ", "x" * 128]])
def test_the_secret_is_the_one_committed_to_and_with_the_entropy_gives_a_round_that_was_cut_short(api, redis, entropy):
    table = api.create(seats=[{}] * 3)
    before = proof(table)
    for text in entropy or [None] * 3:
        table.join("Ada", entropy=text)
    table.step()
    for who in (None, 0, "host"):
        assert ok(table.get("/fairness", who)) == {
            "commitment": before["commitment"],
            "entropy": entropy,
            "secret": None,
        }
    ok(table.post("/end", who="host"))
    secret = proof(table)["secret"]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == proof(table)["commitment"] == before["commitment"]
    assert [dealt(table, seat) for seat in range(3)] == [[pack_of(secret, entropy, 1)[seat::3]] for seat in range(3)]


def test_entropy_counts_once_and_only_before_the_first_deal_and_up_to_the_64th(api):
    table = api.create(seats=[ADA, ADA, {}, {}], options={"drop_in": True})
    once = {"name": "Ben", "entropy": "0", "token": "t" * 30}
    for key in [str(uuid.uuid4())] * 2 + [None]:
        ok(table.post("/seats", once, "host", key=key), 201)
    assert refused(table.post("/seats", {"name": "Eve", "entropy": "uninvited"})) == (403, "invite_required")
    for number in range(1, 66):
        ok(table.delete("/seats/2", "host"))
        table.join("Ben", entropy=str(number))
    assert proof(table)["entropy"] == [str(number) for number in range(64)]

    table = api.create(options={"drop_in": True})
    table.join("Late", entropy="late")
    assert proof(table)["entropy"] == []


@pytest.mark.parametrize("entropy", ["", "x" * 129, 7, "\ud83c"])
def test_entropy_is_text_of_1_to_128_characters(api, entropy):
    assert bad_fields(api.create(seats=[{}] * 3).post("/seats", ADA | {"entropy": entropy}, "host")) == ["entropy"]


def test_a_seeded_game_has_no_proof_and_ignores_entropy(api, redis):
    plain, stirred = (api.create(seats=[ADA, ADA, {}], seed="x") for _ in range(2))
    plain.join("Cem"), stirred.join("Cem", entropy="salt")
    assert dealt(plain, 0) == dealt(stirred, 0) and "set_aside" not in stored_game(redis, stirred)
    ok(stirred.post("/end", who="host"))
    for table in (plain, stirred, api.create(deals=[[["2C"]]])):
        assert refused(table.get("/fairness")) == (404, "not_verifiable")


def test_a_rematch_has_a_secret_that_does_not_follow_from_the_first(api, redis):
    table = api.create(seats=[ADA, ADA, {}])
    table.join("Cem", entropy="salt")
    ok(table.post("/end", who="host"))
    proofs = []
    for _ in range(2):  # The same game, with the same secret, opens the same id twice.
        before = {key: redis.client.dump(key) for key in redis.client.scan_iter("*:game:*")}
        rematch = table.rematch(0)
        proofs.append((rematch.id, proof(rematch)))
        redis.client.flushall()
        for key, value in before.items():
            redis.client.restore(key, 0, value)
    (first_id, first), (second_id, second) = proofs
    assert first_id == second_id and first["commitment"] != second["commitment"]
    assert (first["entropy"], first["secret"]) == ([], None)


def test_the_secret_is_told_only_once_the_replicas_have_the_games_end(api, make_api):
    table = api.create()
    ok(table.post("/end", who="host"))
    assert refused(table.via(make_api(wait_replicas=1)).get("/fairness")) == (503, "store_unavailable")


def test_deals_put_cards_into_hands_round_by_round_and_a_rematch_is_shuffled(api, redis):
    deals = [[["2c", "A♠"], [], ["AH"]], [[], ["2C", "2D", "2H", "2S"]]]
    body = {"ruleset": KING_AND_PEASANT, "seats": [ADA] * 3, "options": {"rounds": 3, "duels": False}, "deals": deals}
    first, again = (ok(api.post("/v1/games", body, key=key), 201) for key in [str(uuid.uuid4())] * 2)
    table = Table(api, first)
    assert (first == again, first["seeded"], first["turn"]) == (True, True, 0)
    assert bad_fields(table.patch("", {"public": True}, "host")) == ["public"]
    table.play_until(lambda view: view["round"] == 2)
    hands = [dealt(table, seat) for seat in range(3)]
    assert (hands[0][0][:2], hands[2][0][0], hands[1][1][:4]) == (["2C", "AS"], "AH", deals[1][1])
    assert sorted(card for hand in hands for card in hand[1]) == sorted(DECK)
    ok(table.post("/end", who="host"))
    rematch = table.rematch(0)
    assert not rematch.summary()["seeded"] and "deals" not in stored_game(redis, rematch)


def test_in_karnoeffel_a_seats_first_card_is_face_up(api):
    view = api.create(KARNOEFFEL, deals=[[["KS", "JH"], ["2H"], ["9C"], ["2D"]]]).view(0)
    assert (view[KARNOEFFEL]["face_up"], view[KARNOEFFEL]["trump"]) == (["KS", "2H", "9C", "2D"], "H")
    assert "JH" in view["hand"]


def test_a_table_with_deals_cannot_start_early(api):
    table = api.create(seats=[ADA, ADA, ADA, {}], deals=[[[], [], [], ["2C"]]])
    assert refused(table.post("/start", who="host")) == (409, "not_enough_players")
    table.join("Dora")
    assert table.summary()["turn"] == 3


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"deals": [[["2C"]]], "public": True}, "deals"),
        ({"deals": [[["2C"]]], "options": {"drop_in": True}}, "deals"),
        ({"deals": [[], [[]] * 5]}, "deals[1]"),
        ({"deals": [[list(DECK[:14])]]}, "deals[0][0]"),
        ({"deals": [[["2C"], ["2c"]]]}, "deals[0][1]"),
        ({"deals": [[["2C", "ZZ"]]]}, "deals[0][0][1]"),
        ({"deals": [[[5, "ZZ"]]]}, "deals[0][0][0]"),
        ({"deals": [["2C"]]}, "deals[0][0]"),
        ({"deals": [[["AS"]]], "ruleset": KARNOEFFEL}, "deals[0][0]"),
    ],
)
def test_deals_that_cannot_be_dealt_are_refused_by_their_place(api, fields, wrong):
    assert bad_fields(api.post("/v1/games", {"ruleset": KING_AND_PEASANT, "seats": [ADA] * 4} | fields)) == [wrong]
