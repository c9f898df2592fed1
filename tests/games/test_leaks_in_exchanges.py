"""The vices' swap and the King's `give` are known to their two seats alone, until the round has ended."""

import json

import pytest

from stammtisch.rules.cards import DECK
from tests.support.client import KING_AND_PEASANT, in_phase, ok, play
from tests.support.stored import arrange
from tests.support.streams import in_brief, messages_in

KING, VICE_KING, BYSTANDER, VICE_PEASANT, PEASANT = range(5)
OPTIONS = {"vice_titles": True, "king_chooses": True, "duels": False, "leader": "king", "rounds": 3}
PATHS = ("", "/view", "/hint", "/record", "/standings", "/fairness", "/events", "/events?lang=en", "/events?lang=de")
# Round 2, as dealt. Seats 1 and 2 get eleven cards and the others ten.
HANDS = {
    KING: "3C 3D 4C 4D 6C 6D 8C 8D JC JD",
    VICE_KING: "2C 5C 5D 7C 7D 9C 9D 10C 10D QC QD",
    BYSTANDER: "2D 2H 2S 3H 3S KC KD AC AD AH QH",
    VICE_PEASANT: "4H 5H 6H 7H 8H 9H 10H JH JS KH",
    PEASANT: "4S 5S 6S 7S 8S 9S 10S QS KS AS",
}


@pytest.fixture
def dealt(api, redis):
    """Opens a table at the King's `give`. With two cards, those have changed places in the deal."""

    def deal(one=None, other=None):
        hands = [[{one: other, other: one}.get(card, card) for card in hand.split()] for hand in HANDS.values()]
        assert sorted(card for hand in hands for card in hand) == sorted(DECK)
        table = api.create(seats=5, options=OPTIONS, seed="exchanges", shared_host=True, deals=[[], hands])
        arrange(redis, table, "", "", "", "9C", "3C 4D", turn=VICE_PEASANT)
        table.play_until(in_phase("exchange"))
        return table

    return deal


def give(table, *cards):
    ok(table.move(KING, {"type": "give", "cards": cards}))
    return table


def told(table, who):
    """Every reply that this caller can get, with the game's id taken out."""
    replies = [table.get(path, who) for path in PATHS] + [table.move(who, play("2C", "AS"))]
    return [(reply.status_code, reply.text.replace(table.id, "")) for reply in replies]


def who_can_tell_apart(first, second):
    return {who for who in first.tokens if told(first, who) != told(second, who)}


def test_nobody_but_the_vices_can_tell_which_card_went_down(dealt):
    first, second = dealt(), dealt("2C", "2D")
    assert [table.view(VICE_KING)[KING_AND_PEASANT]["exchange"]["gave"] for table in (first, second)] == [
        ["2C"],
        ["2D"],
    ]
    # The bystander holds the other card of the two.
    assert who_can_tell_apart(first, second) == {VICE_KING, VICE_PEASANT, BYSTANDER}


def test_nobody_but_the_vices_can_tell_which_card_went_up(dealt):
    assert who_can_tell_apart(dealt(), dealt("KH", "KD")) == {VICE_KING, VICE_PEASANT, BYSTANDER}


def test_nobody_but_king_and_peasant_can_tell_the_tribute(dealt):
    assert who_can_tell_apart(dealt(), dealt("AS", "AH")) == {KING, PEASANT, BYSTANDER}


def test_nobody_but_king_and_peasant_can_tell_what_was_given_in_play_or_once_the_round_is_cut_short(dealt):
    tables = give(dealt(), "3C", "3D"), give(dealt(), "JC", "AS")
    assert who_can_tell_apart(*tables) == {KING, PEASANT}
    for table in tables:
        ok(table.move(KING, play("4C")))
    assert who_can_tell_apart(*tables) == {KING, PEASANT}
    for table in tables:
        ok(table.post("/end", who="host"))
    assert who_can_tell_apart(*tables) == {KING, PEASANT}


@pytest.mark.parametrize("seat", [KING, PEASANT])
def test_a_seat_that_is_handed_over_can_tell_neither_the_tribute_nor_what_was_given(dealt, seat):
    tables = give(dealt(), "3C", "3D"), give(dealt("AS", "AH"), "JC", "AH")
    for table in tables:
        table.tokens[seat] = ok(table.post(f"/seats/{seat}/token", who=BYSTANDER))["token"]
    assert who_can_tell_apart(*tables) == {KING, PEASANT, BYSTANDER} - {seat}
    for table in tables:
        ok(table.post("/end", who="host"))
    assert who_can_tell_apart(*tables) == {KING, PEASANT, BYSTANDER} - {seat}


def test_a_stream_tells_each_caller_no_more_than_the_pages_do(dealt):
    table = give(dealt(), "JC", "AS")
    ok(table.post("/end", who="host"))
    for who in table.tokens:
        lines = table.get("/events/stream?lang=en", who).text.splitlines()
        streamed = [json.loads(line.removeprefix("data: ")) for line in lines if line.startswith("data: ")]
        assert streamed == ok(table.get("/events?lang=en", who))["events"]


def test_nor_does_a_stream_of_views(dealt):
    table = give(dealt(), "JC", "AS")
    for who in table.tokens:
        [update] = messages_in(table.get("/view/stream?after_id=0&lang=en", who))
        events = ok(table.get("/events?lang=en", who))["events"]
        assert update == {"view": table.view(who), "events": [in_brief(event, KING_AND_PEASANT) for event in events]}


def test_the_record_tells_all_once_the_round_has_ended(dealt):
    table = give(dealt(), "JC", "AS")
    table.play_until(lambda view: view["round"] == 3)
    _, round = ok(table.get("/record"))["rounds"]
    assert (round["moves"][0]["type"], round["moves"][0]["cards"]) == ("give", ["JC", "AS"])
    assert [(lot["from"], lot["to"], lot["cards"]) for lot in round["exchanges"]] == [
        (PEASANT, KING, ["KS", "AS"]),
        (KING, PEASANT, ["JC", "AS"]),
        (VICE_PEASANT, VICE_KING, ["KH"]),
        (VICE_KING, VICE_PEASANT, ["2C"]),
    ]
