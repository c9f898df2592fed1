import msgspec
import pytest

from stammtisch.games import record_pages
from stammtisch.rules import RULESETS
from stammtisch.rules.moves import Move
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, in_phase, ok
from tests.support.stored import arrange

# In a reply, a result has the fields of every game.
BLANK_RESULT = {"data": {}, "order": [], "king": None, "peasant": None, "team": None, "tricks": []}


def rounds_of(table, limit=50):
    page = ok(table.get(f"/record?limit={limit}"))
    rounds = page["rounds"]
    while page["next_cursor"]:
        page = ok(table.get(f"/record?limit={limit}&cursor={page['next_cursor']}"))
        rounds += page["rounds"]
    return rounds


def stacked(rounds):
    """A shuffle that gives the recorded cards, with no knowledge of the game's secret."""

    def shuffle(occasion, _deck):
        kind, number, *hand = occasion.split("/")
        round = rounds[int(number) - 1]
        if kind == "duel":
            shown = round["duel"]["hands"][int(hand[0])]
            return shown["peasant_card"], shown["king_card"]
        hands, players = round["hands"], len(round["hands"])
        return tuple(hands[(round["dealer"] + 1 + n) % players][n // players] for n in range(sum(map(len, hands))))

    return shuffle


@pytest.mark.parametrize(
    ("ruleset", "players", "options"),
    [(KING_AND_PEASANT, 3, {"rounds": 8, "duel_wins": 2}), (KING_AND_PEASANT, 7, {"rounds": 2}), (KARNOEFFEL, 4, {})],
)
def test_the_record_replays_through_the_rules_to_the_same_result(api, worker, ruleset, players, options):
    table = api.create(ruleset, [{"bot": "random"}] * players, options=options, seed="record")
    worker.catch_up()
    record, summary, rules = ok(table.get("/record")), table.summary(), RULESETS[ruleset]
    shuffle = stacked(record["rounds"])
    state, _ = rules.deal(rules.set_up(players, record["options"]), shuffle)
    for round in record["rounds"]:
        for move in round["moves"] + (round["duel"]["moves"] if round["duel"] else []):
            state, _ = rules.move(state, move["seat"], Move(move["type"], tuple(move["cards"])), shuffle)
        assert BLANK_RESULT | msgspec.json.decode(msgspec.json.encode(state.last_round)) == round["result"]
    assert (state.phase, list(state.winners)) == ("over", summary["winners"])
    assert list(state.scores) == [seat["score"] for seat in summary["seats"]]
    assert players != 3 or any(round["duel"] and round["duel"]["hands"] for round in record["rounds"])


def test_pages_of_any_size_give_the_same_record(api, worker, monkeypatch):
    table = api.create(seats=[{"bot": "random"}] * 3, options={"rounds": 3})
    worker.catch_up()
    whole = rounds_of(table)
    monkeypatch.setattr(record_pages, "RECORD_READ", 7)
    assert [round["round"] for round in whole] == [1, 2, 3]
    assert rounds_of(table, 1) == rounds_of(table, 2) == whole


def test_a_live_round_is_not_in_the_record_from_any_cursor_nor_once_it_is_cut_short(api):
    table = api.create(KARNOEFFEL)
    table.play_until(lambda view: view["round"] == 2)
    last = table.step()["last_event_id"]
    for cursor in range(last + 2):
        rounds = ok(table.get(f"/record?cursor={cursor}", "host"))["rounds"]
        assert [round["round"] for round in rounds] == ([1] if cursor < 3 else [])
    ok(table.post("/end", who="host"))
    assert len(rounds_of(table)) == 1


def test_a_duel_enters_the_record_once_it_is_settled(api, redis):
    table = api.create()
    arrange(redis, table, "3C", "4C", "5C")
    table.play_until(in_phase("duel"))
    assert [round["duel"] for round in rounds_of(table)] == [None]
    table.play_until(in_phase("play"))
    assert [round["duel"]["hands"] for round in rounds_of(table)] == [ok(table.get("/duel"))["hands"]]


def test_the_record_says_which_moves_the_clock_made(api, worker, clock):
    table = api.create(KARNOEFFEL, turn_seconds=5, options={"rounds_to_win": 1})
    clock.advance(5)
    worker.catch_up()
    table.play_until()
    assert [move["timed_out"] for move in rounds_of(table)[0]["moves"]] == [True] + [False] * 19
