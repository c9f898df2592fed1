"""`stammtisch verify` against a real server. tests/released has the games of release 1.0."""

import re
import socket

import pytest

from stammtisch.rules import RULESETS
from tests.fairness.command import run_verify, url_of, verified
from tests.support.apps import Receiver
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, in_phase, ok
from tests.support.processes import RedisServer, Replica, wait_until

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}
PRESETS = {preset.id: preset.options for preset in RULESETS[KING_AND_PEASANT].presets}
THE_OTHER_RULES = {"equal_rank": True, "leader": "king", "opening": "any_twos", "exchange": 3, "vice_titles": True}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Under a base path, which is the harder case for every URL."""
    folder = tmp_path_factory.mktemp("verify")
    settings = {"STAMMTISCH_BASE_PATH": "/pub/cards", "STAMMTISCH_RATE_LIMITS": "off"}
    with RedisServer(folder) as redis, Replica(folder, redis.url, **settings) as server:
        yield Api(f"{server.url}/pub/cards")


@pytest.fixture(scope="module")
def finished(served):
    return ended(served.create())


def ended(table):
    ok(table.post("/end", who="host"))
    return table


def played_by_bots(api, ruleset, players, options):
    table = api.create(ruleset, [BOT] * players, options=options)
    wait_until(lambda: table.summary()["status"] == "finished", 150)
    return table


def commitment_of(table):
    return ok(table.get("/fairness"))["commitment"]


@pytest.mark.parametrize(
    ("players", "options", "found"),
    [
        (3, PRESETS["stammtisch"], r"1 exchange, \d+ duel hands?, "),
        (4, PRESETS["president"], "2 exchanges, "),
        (7, PRESETS["daifugo"], "2 exchanges, "),
        (5, THE_OTHER_RULES, r"2 exchanges, \d+ duel hands?, "),
        (3, {"exchange": 0, "duels": False, "decks": 2, "revolution": True}, ""),
    ],
)
def test_a_game_under_any_house_rules_is_verified(served, players, options, found):
    table = played_by_bots(served, KING_AND_PEASANT, players, options | {"rounds": 2})
    assert re.fullmatch(rf"Verified: 2 deals, {found}\d+ moves and the scores\.", verified(table)[-1])


def test_a_game_of_karnoeffel_whose_record_and_events_take_several_pages(served):
    table = played_by_bots(served, KARNOEFFEL, 4, {"rounds_to_win": 50})
    rounds = table.summary()["round"]
    assert ok(table.get("/record?limit=50"))["next_cursor"] and table.summary()["last_event_id"] > 1000
    assert verified(table)[-1] == f"Verified: {rounds} deals, {20 * rounds} moves and the scores."


def test_a_drop_in_table_that_grows_to_two_decks_and_shrinks_again(served):
    table = served.create(seats=5, options={"drop_in": True, "rounds": 0})
    table.join("Fay")
    assert table.play_until(lambda view: view["round"] == 2)["options"]["decks"] == 2
    table.play_until(in_phase("duel"))
    ok(table.delete(f"/seats/{table.view()[KING_AND_PEASANT]['king']}", "host"))
    assert (table.summary()["round"], table.summary()["options"]["decks"]) == (3, 1)
    table.step()
    assert verified(ended(table))[-1].startswith("Verified: 3 deals, 1 exchange, ")


@pytest.mark.parametrize("phase", ["duel", "exchange"])
def test_a_game_that_was_ended_in_a_duel_or_an_exchange(served, phase):
    table = served.create(options={"king_chooses": True})
    rounds = table.play_until(in_phase(phase))["round"]
    assert verified(ended(table))[-1].startswith(f"Verified: {rounds} deal")


def test_a_game_that_was_ended_in_mid_round_or_before_the_deal(served):
    table = served.create(KARNOEFFEL)
    table.play_until(lambda view: view["round"] == 2 and len(view["table"]) == 3)
    assert verified(ended(table))[-1] == "Verified: 2 deals, 23 moves and the scores."
    assert verified(ended(served.create(seats=[ADA, {}, {}])))[-1] == "Verified: no card was dealt."


def test_a_player_holds_the_service_to_the_commitment_and_to_their_entropy(served):
    table = served.create(seats=[ADA, {}, {}])
    noted = commitment_of(table)
    table.join("Ben", entropy="Grüß Gott"), table.join("Cem", entropy="7")
    table.step()
    assert verified(ended(table), "--commitment", f' "{noted.upper()}"\n', "--entropy", "Grüß Gott") == [
        f"The secret fits the commitment {noted}.",
        """The players' entropy: ["Grüß Gott", "7"].""",
        """That players sent ["7"] is the service's word. Give --entropy for each that you know.""",
        "Verified: 1 deal, 1 move and the scores.",
    ]
    assert "service's word" not in " ".join(
        verified(table, "--commitment", noted, "--entropy", "Grüß Gott", "--entropy", "7")
    )
    status, out, _ = run_verify(url_of(table), "--entropy", "7", "--entropy", "Grüß Gott")
    assert (status, '"Grüß Gott" is out of its place' in out) == (1, True)
    status, out, _ = run_verify(url_of(table), "--entropy", "8")
    assert (status, out.startswith('Not verified. The entropy differs: "8"')) == (1, True)


def test_a_rematch_is_verified_by_its_own_commitment_and_not_by_the_first_games(served):
    first = ended(served.create())
    rematch = first.rematch(0)
    rematch.step()
    assert verified(ended(rematch), "--commitment", commitment_of(rematch))[-1].startswith("Verified: 1 deal, 1 move")
    status, out, _ = run_verify(url_of(rematch), "--commitment", commitment_of(first))
    assert status == 1
    assert out.startswith(f"Not verified. The commitment differs: you noted {commitment_of(first)}, but")


def test_an_asked_rematch_is_verified_and_its_first_dealer_is_said_to_be_taken_on_trust(served):
    rematch = ended(served.create()).rematch(0, ask=True)
    rematch.set_away(1, False), rematch.set_away(2, False)
    rematch.step()
    assert verified(ended(rematch))[-2] == "Seat 0 dealt first, as in an asked rematch. That is taken on trust."
    assert [event["dealer"] for event in rematch.events() if event["type"] in ("game_created", "dealt")] == [0, 0]


def test_an_asked_rematch_that_starts_without_its_first_dealer(served):
    rematch = ended(served.create(seats=5)).rematch(2, ask=True)
    rematch.set_away(3, False), rematch.set_away(4, False), rematch.set_away(1, False)
    ok(rematch.delete("/seats/1", 1))
    ok(rematch.post("/start", who="host"))
    assert verified(ended(rematch))[-1] == "Verified: 1 deal and the scores."


def test_a_game_that_ended_as_its_last_person_left_and_bots_alone_had_no_room(tmp_path):
    with Replica(tmp_path, STAMMTISCH_DATA_DIR=tmp_path / "data", STAMMTISCH_UNATTENDED_GAMES_PER_HOUR=1) as server:
        tables = [Api(server.url).create(seats=[ADA, BOT, BOT], bot_delay_ms=60_000) for _ in range(2)]
        assert [ok(table.delete("/seats/0", 0))["end_reason"] for table in tables] == [None, "abandoned"]
        assert verified(tables[1])[-1] == "Verified: 1 deal and the scores."


def test_the_link_to_the_table_will_do_under_a_base_path_and_at_the_root(finished, one):
    for table in (finished, ended(one.create())):
        assert run_verify(f"{table.api.url}/#game={table.id}&invite={table.created['invite']}")[0] == 0
    assert run_verify(url_of(finished).removeprefix("http://") + "/")[0] == 0


def cannot_verify(*arguments):
    status, out, said = run_verify(*arguments)
    assert (status, out) == (2, "")
    return said


def test_an_unfinished_game_gets_status_2_and_its_commitment(served):
    for table in (served.create(), served.create(seats=[ADA, {}, {}])):
        said = cannot_verify(url_of(table))
        assert said.startswith("Cannot verify. The game is not finished") and commitment_of(table) in said


@pytest.mark.parametrize("chosen", [{"seed": "x"}, {"deals": [[["2C"]]]}])
def test_a_seeded_game_gets_status_2(served, chosen):
    table = ended(served.create(**chosen))
    detail = table.get("/fairness").json()["detail"]
    assert cannot_verify(url_of(table)) == f'Cannot verify. The service says: "{detail}"\n'


def test_a_game_that_is_not_there_gets_status_2(served, finished):
    assert "There is no game at" in cannot_verify(f"{served.url}/v1/games/{'0' * 32}")
    assert "the URL is wrong" in cannot_verify(url_of(finished).replace("/pub/cards", ""))
    assert "not a game's URL" in cannot_verify(finished.id)


def test_a_server_that_is_down_or_is_something_else_gets_status_2(finished):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}{finished.path}"
        assert re.fullmatch(rf"Cannot verify\. Cannot reach {url}: .*refused\n", cannot_verify(url))
    with Receiver() as other:
        assert "did not answer as Stammtisch does" in cannot_verify(other.url + finished.path)
    assert "Cannot reach" in cannot_verify(url_of(finished).replace("http:", "https:"))


def test_a_commitment_that_is_no_hash_is_a_fault_of_usage_and_no_verdict(finished):
    assert "64 hexadecimal digits" in cannot_verify(url_of(finished), "--commitment", "abc")
