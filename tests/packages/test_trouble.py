"""Packages that do not load, that raise in play, that clash with others or that have gone."""

import json

import pytest
import requests

from tests.high_card.serving import PACKAGE
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, of_seats, ok, play, refused
from tests.support.packages import api_of, package, run, variant, with_mau_mau
from tests.support.processes import Replica, free_port, wait_until
from tests.support.stored import editing, unchanged

KEY = "player_" + "k" * 32
NO_START = "Error: The package my-variant 1.0 cannot be loaded, so mend or uninstall it. Its ruleset variant:Variant: "


@pytest.mark.parametrize(
    ("source", "modules", "said"),
    [
        ("import no_such_module", {}, "ModuleNotFoundError: No module named 'no_such_module' ("),
        ("    raise SystemExit(0)", {}, "SystemExit: 0"),
        ("", {"bots": "BOTS = ("}, "SyntaxError"),
        ("", {"bots": "BOTS = len"}, "`BOTS` must be a stammtisch.bots.Bots."),
        ("", {"sentences": ""}, "has no attribute 'NARRATION'"),
        ("", {"sentences": "NARRATION = object()"}, "`NARRATION` must be an instance"),
        ("    id = 'hand'", {}, "A view has a field `hand` already"),
        ("    events = (type('Talk', (TypedEvent,), {'type': 'message'}),)", {}, "Every table has an event `message`"),
    ],
)
def test_a_package_that_cannot_be_loaded_stops_the_start_and_is_named(tmp_path, source, modules, said):
    done = run(variant(tmp_path, source, **modules), "serve", PORT=free_port(), STAMMTISCH_DATA_DIR=tmp_path / "data")
    assert (done.returncode, done.stderr.startswith(NO_START), done.stderr.count("\n")) == (1, True, 1), done.stderr
    assert said in done.stderr


def test_a_translation_with_a_blank_of_its_own_stops_the_start(tmp_path):
    path = variant(tmp_path)
    (tmp_path / "more/variant/de.po").write_text('msgid "{name} draws."\nmsgstr "{Name} zieht."\n')
    done = run(path, "serve", PORT=free_port(), STAMMTISCH_DATA_DIR=tmp_path / "data")
    assert done.stderr.startswith(NO_START) and "has {Name}, which its msgid lacks" in done.stderr


@pytest.mark.parametrize("command", ["serve", "worker", "--help"])
def test_a_repeated_id_stops_the_start_and_both_packages_are_named(tmp_path, command):
    done = run(variant(tmp_path, "    id = 'mau_mau'"), command, REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    both = "my-variant 1.0 and stammtisch-mau-mau 1.0"
    assert done.stderr == f"Error: Two rulesets have the id 'mau_mau', in the packages {both}. Uninstall one of them.\n"


FAULTY = """
    def apply(self, state, seat, move, shuffle, last_call):
        state, events = super().apply(state, seat, move, shuffle, last_call)
        match move.args.get("suit"):
            case "C": raise RuntimeError(f"the stock is {state.stock}")
            case "D": return replace(state, owed="two"), events
            case "H": return state, [*events, Event("undeclared")]
        return state, events

    def section(self, state, seat):
        assert state.pile[-1:] != (JOKER,) or not state.table or seat is not None
        return super().section(state, seat)
"""
SENTENCES = """
from stammtisch.words.narration import Narration
class Own(Narration):
    def on_drew(self, event, seats): return event["drawn"]
NARRATION = Own()
"""


def test_a_ruleset_that_fails_in_play_fails_that_request_alone_and_changes_nothing(tmp_path, redis):
    with Replica(tmp_path, redis.url, PYTHONPATH=variant(tmp_path, FAULTY, sentences=SENTENCES)) as server:
        table = api_of(server).create("variant", 2, deals=[[["JH", "JOKER"], ["JS", "JC", "JD"]]])
        url, token = f"{server.url}{table.path}/moves", {"Authorization": f"Bearer {table.tokens[0]}"}
        with unchanged(redis, table):
            for move in (*(play("JH") | {"args": {"suit": suit}} for suit in "CDH"), play("JOKER")):
                answer = requests.post(url, json=move, headers=token, timeout=30)
                assert refused(answer) == (500, "internal_error") and "stock" not in answer.text
        ok(table.move(0, play("JH") | {"args": {"suit": "S"}}))
        ok(table.move(1, "draw"))
        played, drew = ok(table.get("/events?after_id=4&lang=en"))["events"]
        assert "plays the jack of hearts" in played["narration"] and drew["narration"] is None
        failures = [line for line in server.log_lines() if "error" in line]
        assert [line["error"] for line in failures] == [
            "RuntimeError",
            "Unsound",
            "Unsound",
            "AssertionError",
            "KeyError",
        ]
        assert "variant/__init__.py" in failures[0]["stack"][-1] and "the stock is" not in server.log
        assert failures[-1]["message"].startswith("The sentence of variant for `drew` failed")


def test_a_new_version_that_fails_on_a_stored_game_ends_no_stream_of_other_games(tmp_path, redis):
    seats = [{"name": "Ada", "token": KEY}, {"name": "Ben"}, {"name": "Cem"}]
    with Replica(tmp_path, redis.url, PYTHONPATH=variant(tmp_path)) as server:
        failing, sound = (api_of(server).create(ruleset, seats) for ruleset in ("variant", "mau_mau"))
    path = variant(tmp_path / "later", "    def section(self, state, seat): raise KeyError(seat)")
    with Replica(tmp_path, redis.url, PYTHONPATH=path) as server:
        url = f"{server.url}/v1/stream?games={failing.id},{sound.id}"
        with requests.get(url, headers={"Authorization": f"Bearer {KEY}"}, stream=True, timeout=30) as stream:
            messages = (json.loads(line[6:]) for line in stream.iter_lines(1) if line.startswith(b"data: "))
            first = {each["game_id"]: each for each in (next(messages), next(messages))}
    assert (first[failing.id]["problem"], first[sound.id]["view"]["you"]) == ("internal_error", 0)


def test_a_game_without_bots_says_so_and_has_a_random_stand_in(tmp_path):
    with Replica(tmp_path, PYTHONPATH=variant(tmp_path)) as server:
        api = api_of(server)
        assert ok(api.get("/v1/rulesets"))["rulesets"][-1]["bot_levels"] == ["random"]
        table = api.create("variant", 2)
        assert (table.summary()["hints"], refused(table.get("/hint", 0))) == (False, (403, "hints_off"))
        assert of_seats(ok(table.delete("/seats/0", 0)), "bot") == ["random", None]
        assert ok(table.get("/view?wait=30", 1))["turn"] == 1
        assert "A bot failed" not in server.log


CLASHING = """
    class Trick(Struct, frozen=True):
        by_seat: dict[int, tuple[str, int]] = {}
    class TrickWon(TypedEvent, frozen=True):
        type = "trick_won"
        tricks: int
        id: str
    events, section_type = (*MauMau.events, TrickWon), Trick
    min_players, max_players = 1, 12
    refusals = MauMau.refusals | {"forbidden": "No.", "rank_too_low": "Too low."}

    def section(self, state, seat):
        return self.Trick({0: ("a", 1)})

    def deal(self, state, shuffle):
        state, events = super().deal(state, shuffle)
        return state, [*events, self.TrickWon(2, "own").as_event()]
"""


def replies_about(table):
    bad = ["draw", "nonsense", play("JOKER"), play("2C") | {"args": {"suit": "H"}}, "challenge", play("AS", "AS")]
    reads = ("", "/view", "/events?lang=de", "/record", "/record/1/frames", "/standings")
    answers = [table.get(path, 0) for path in reads] + [table.move(0, move) for move in bad] + [table.delete(who=0)]
    return [(answer.status_code, answer.text) for answer in answers]


def test_installing_packages_changes_no_reply_about_another_game_but_for_their_null_sections(tmp_path, redis, api):
    path = f"{variant(tmp_path, CLASHING)}:{PACKAGE}"
    with Replica(tmp_path, redis.url, PYTHONPATH=path) as server:
        beside = api_of(server)
        for ruleset in (KARNOEFFEL, KING_AND_PEASANT):
            table = api.create(ruleset, seed="same")
            table.play_until(lambda view: view["round"] == 2 and view["turn"] == 0)
            sections = ',"high_card":null,"mau_mau":null,"variant":null'
            found = [(status, text.replace(sections, "")) for status, text in replies_about(table.via(beside))]
            assert found == replies_about(table)
        own = beside.create("variant", 2)
        assert own.view()["variant"] == {"by_seat": {"0": ["a", 1]}}
        assert [(each["id"], each["tricks"], each["data"]) for each in own.events()[4:]] == [
            (5, [], {"tricks": 2, "id": "own"})
        ]
        schemas, alone = (each.contract.document["components"]["schemas"] for each in (beside, api))
        for name in ("KnownEvent", "TrickWonEvent", "Trick"):
            assert schemas[name] == alone[name]
        assert schemas["Event"]["properties"].keys() == alone["Event"]["properties"].keys()


def test_the_games_of_a_missing_ruleset_say_so_are_kept_and_go_on_when_it_is_back(tmp_path, redis):
    path = with_mau_mau(tmp_path)
    with Replica(tmp_path, redis.url, "--no-worker", PYTHONPATH=path) as server:
        table = api_of(server).create("mau_mau", [{"bot": "steady"}, {"name": "Ada", "token": KEY}])
    with Replica(tmp_path, redis.url) as server, unchanged(redis, table):
        api = Api(server.url)
        for answer in (table.via(api).get(), table.via(api).move(1, "draw"), table.via(api).get("/view/stream")):
            assert refused(answer) == (409, "ruleset_missing")
            assert answer.json()["detail"].startswith("This is a game of mau_mau, which is not installed here.")
    with Replica(tmp_path, redis.url, PYTHONPATH=path) as server:
        assert len(table.via(api_of(server)).view(1)["hand"]) >= 5
        # A worker that lacked the ruleset may have put its bot off for a minute.
        table.via(api_of(server)).change(bot_delay_ms=1)
        wait_until(lambda: table.via(api_of(server)).summary()["turn"] == 1)


def of_a_missing_ruleset(api, redis, **fields):
    table = api.create(**fields)
    with editing(redis, table) as game:
        game["ruleset"] = "skat"
    return table


def test_they_hold_up_no_listing_no_stream_and_no_bot_and_their_host_can_delete_them(api, redis, clock, worker, caplog):
    seats = [{"name": "Ada", "token": KEY}, {}, {}]
    sound = api.create(seats=seats, public=True)
    clock.advance(1)
    missing = [of_a_missing_ruleset(api, redis, seats=seats, public=True) for _ in range(3)]
    of_a_missing_ruleset(api, redis, seats=[{"bot": "steady"}] * 3)
    clock.advance(1)
    bots = api.create(seats=[{"bot": "steady"}] * 3, options={"rounds": 1})
    worker.catch_up()
    assert (bots.summary()["status"], caplog.records) == ("finished", [])
    for listing in ("/v1/games?limit=2", "/v1/me/games?limit=2"):
        assert [game["id"] for game in ok(api.get(listing, token=KEY if "me/" in listing else None))["games"]] == [
            sound.id
        ]
    stream = api.get(f"/v1/stream?games={missing[0].id},{sound.id}", token=KEY).text
    first = {
        each["game_id"]: each for each in (json.loads(line[6:]) for line in stream.split("\n") if line[:6] == "data: ")
    }
    assert (first[missing[0].id]["problem"], first[sound.id]["view"]["you"]) == ("ruleset_missing", 0)
    assert refused(missing[0].delete(who=0)) == (409, "ruleset_missing")
    assert missing[0].delete(who="host").status_code == 204


def test_a_key_is_not_called_replaced_while_such_a_game_still_has_the_old_one(api, redis):
    seats, new = [{"name": "Ada", "token": KEY}, {}, {}], "player_" + "n" * 32
    of_a_missing_ruleset(api, redis, seats=seats)
    sound = api.create(seats=seats)
    assert refused(api.post("/v1/me/key", {"key": new}, token=KEY)) == (409, "ruleset_missing")
    assert ok(api.get(f"{sound.path}/view", token=new))["you"] == 0


def test_with_no_ruleset_at_all_the_start_says_how_to_install(tmp_path):
    hide = "import importlib.metadata as m; m.entry_points = lambda **_: []"
    done = run(package(tmp_path, "none", {}, {"sitecustomize.py": hide}), "serve")
    assert done.stderr.startswith("Error: No ruleset is installed. Install Stammtisch with pip")
