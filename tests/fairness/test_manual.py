"""docs/fairness.md says enough to deal a game again. The functions here follow its steps, and use none of our code."""

import base64
import hashlib
import hmac
import json
import re
from pathlib import Path

import pytest

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Table, in_phase, of_seats, ok
from tests.support.stored import editing

MANUAL = (Path(__file__).parents[2] / "docs/fairness.md").read_text(encoding="utf-8")
VECTOR = dict(re.findall(r"^\| (.+?) \| `(.+?)`", MANUAL.split("### A test vector")[1], re.MULTILINE))
SECRET, ENTROPY = bytes.fromhex(VECTOR["secret"]), json.loads(VECTOR["entropy"])
ONE_DECK = [rank + suit for rank in (*map(str, range(2, 11)), *"JQKA") for suit in "CDHS"]
NO_ACES = [card for card in ONE_DECK if card[0] != "A"]


def mac(key, text):
    return hmac.digest(key, text.encode("utf-8"), "sha256")


def key_of(secret, entropy):
    return key_of(mac(secret, "entropy/" + entropy[0]), entropy[1:]) if entropy else secret


KEY = key_of(SECRET, ENTROPY)


def shuffled(occasion, pack):
    return [card for _, card in sorted((mac(KEY, f"shuffle/{occasion}/{p}"), card) for p, card in enumerate(pack))]


def dealt(cards, seats, dealer, open_seats=()):
    order = [seat for step in range(1, seats + 1) if (seat := (dealer + step) % seats) not in open_seats]
    hands = [[] for _ in range(seats)]
    for number, card in enumerate(cards):
        hands[order[number % len(order)]].append(card)
    return hands


def drawn(names):
    """By the page's own code."""
    [code], defined = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), {}
    exec(code, defined)
    return defined["drawn"](KEY, names)


def test_the_vector_follows_from_the_steps():
    assert {name: value for name, value in VECTOR.items() if name not in ("secret", "entropy")} == {
        "commitment": hashlib.sha256(SECRET).hexdigest(),
        "key": KEY.hex(),
        "value of place 0 in `deal/1`": mac(KEY, "shuffle/deal/1/0").hex(),
        "`deal/1`, one deck": " ".join(shuffled("deal/1", ONE_DECK)[:12]),
        "`deal/1`, Karnöffel": " ".join(shuffled("deal/1", NO_ACES)[:12]),
        "`deal/2`, two decks": " ".join(shuffled("deal/2", ONE_DECK * 2)[:12]),
        "`duel/1/0`": " ".join(shuffled("duel/1/0", ONE_DECK)[:2]),
        "`seats`, of `A B C D E`": " ".join(shuffled("seats", "ABCDE")),
        "seat 0 in round 1, of four with one deck": " ".join(dealt(shuffled("deal/1", ONE_DECK), 4, 3)[0]),
    }


@pytest.fixture
def table_of_the_vector(api, redis):
    def open_table(ruleset, seats=({"name": "Cem"}, {"name": "Dora"}, {}, {}), shuffle_seats=False, **options):
        table = api.create(ruleset, seats, options=options, shuffle_seats=shuffle_seats)
        with editing(redis, table) as game:
            game["secret"] = base64.b64encode(SECRET).decode()
        for text in ENTROPY:
            table.join(text, entropy=text)
        assert ok(table.get("/fairness"))["commitment"] == VECTOR["commitment"]
        return table

    return open_table


@pytest.mark.parametrize("decks", [1, 2])
def test_the_steps_give_the_services_deals_and_duel_hands_with_twos_high_and_an_open_seat(table_of_the_vector, decks):
    table = table_of_the_vector(KING_AND_PEASANT, rounds=2, decks=decks, twos_high=True, drop_in=True)
    ok(table.move(table.play_until(in_phase("duel"))["turn"], "fold"))
    section = table.view()[KING_AND_PEASANT]
    gone = min({0, 1, 2, 3} - {section["king"], section["peasant"]})
    ok(table.delete(f"/seats/{gone}", gone))
    table.play_until()
    first, second = ok(table.get("/record"))["rounds"]
    assert first["hands"] == dealt(shuffled("deal/1", ONE_DECK * decks), 4, first["dealer"])
    assert second["hands"] == dealt(shuffled("deal/2", ONE_DECK * decks), 4, second["dealer"], [gone])
    hands = [[hand["peasant_card"], hand["king_card"]] for hand in first["duel"]["hands"]]
    assert len(hands) > 1 and hands == [shuffled(f"duel/1/{number}", ONE_DECK)[:2] for number in range(len(hands))]


def test_the_steps_give_the_services_deal_in_karnoeffel(table_of_the_vector):
    table, cards = table_of_the_vector(KARNOEFFEL, rounds_to_win=1), shuffled("deal/1", NO_ACES)
    assert table.view()[KARNOEFFEL]["face_up"] == cards[:4]
    table.play_until()
    assert ok(table.get("/record"))["rounds"][0]["hands"] == dealt(cards[:20], 4, 3)


@pytest.mark.parametrize("dropped", [[], [{"name": "Gus", "away": True}, {}]])
def test_its_code_gives_the_services_draw_of_the_seats_also_at_an_early_start(table_of_the_vector, dropped):
    seats = [{"name": "Cem"}, {}, {}, *dropped, {"name": "Dora"}, {"name": "Eli"}, {"name": "Fay"}]
    table, names = table_of_the_vector(KING_AND_PEASANT, seats, True), ["Cem", *ENTROPY, "Dora", "Eli", "Fay"]
    if dropped:
        ok(table.post("/start", who="host"))
    assert of_seats(table.summary(), "name") == drawn(names) == shuffled("seats", names) != names


def test_the_position_that_it_sets_up_is_dealt(api):
    [body] = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)
    table = Table(api, ok(api.post("/v1/games", json.loads(body)), 201))
    assert table.view(0)["hand"][:4] == ["2C", "2D", "2H", "2S"]
    table.play_until(lambda view: view["round"] == 2)
    assert [event for event in table.events(2) if event["type"] == "dealt"][1]["cards"][:2] == ["AH", "AS"]
