"""What a package gets with no further code, on a real server."""

import json
from random import Random

import pytest
import requests

from tests.support.client import bad_fields, of_seats, ok, refused
from tests.support.frames import all_frames, check_frames, played_at_random
from tests.support.packages import MAU_MAU, api_of, run, with_mau_mau
from tests.support.processes import RedisServer, Replica, wait_until

GAME = "mau_mau"
HANDS = [[["JH", "joker", "7c", "8C", "9C"], ["JOKER"]]]
WISH = {"type": "play", "cards": ["JH"], "args": {"suit": "S"}}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return with_mau_mau(tmp_path_factory.mktemp("path"))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("store")) as redis:
        yield redis


@pytest.fixture(scope="module")
def api(tmp_path_factory, path, store):
    with Replica(
        tmp_path_factory.mktemp("mau-mau"), store.url, PYTHONPATH=path, STAMMTISCH_RATE_LIMITS="off"
    ) as server:
        yield api_of(server)


@pytest.fixture
def table(api):
    return api.create(GAME, 2, deals=HANDS, seed="wish")


def hoarding(view):
    """Draws until the pile has been shuffled into the stock, and then sheds."""
    moves = view["legal_moves"]
    return moves[-1] if view["version"] < 90 and view["version"] % 4 else moves[0]


def test_the_example_takes_at_most_350_lines():
    files = [*MAU_MAU.glob("mau_mau/*.py"), MAU_MAU / "pyproject.toml"]
    assert 100 < sum(len(file.read_text().splitlines()) for file in files) <= 350


def test_it_is_listed_with_its_bots_its_args_and_its_rules(api):
    *built_in, own = ok(api.get("/v1/rulesets?lang=de"))["rulesets"]
    assert [each["bot_levels"] for each in built_in] == [["random", "steady", "strong"]] * 2
    assert (built_in[0]["title"], own["title"], own["bot_levels"]) == (
        "König und Bauer",
        "Mau-Mau",
        ["random", "steady"],
    )
    assert own["args"] == [{"move": "play", "name": "suit", "description": "The suit that you wish for."}]
    assert len(own["how_to_play"]) == 4


def test_a_level_that_it_lacks_is_refused(api):
    seats = [{"bot": "steady"}, {"bot": "strong"}]
    answer = api.post("/v1/games", {"ruleset": GAME, "seats": seats})
    assert answer.json()["detail"] == "seats[1].bot: Mau-Mau has only these bots: random, steady."
    assert bad_fields(api.create(GAME, [{}, {}]).post("/seats", {"bot": "strong"}, "host")) == ["bot"]


def test_a_legal_move_has_its_args_filled_in_and_none_where_it_has_none(table):
    view = table.view(0)
    assert view["hand"] == ["7C", "8C", "9C", "JH", "JOKER"]
    wishes = [move["args"] for move in view["legal_moves"] if "args" in move]
    assert wishes == [{"suit": suit} for suit in "CDHS"]
    assert {"type": "play", "cards": ["JOKER"], "version": 1} in view["legal_moves"]


@pytest.mark.parametrize("suit", ["S", "s", " ♠️"])
def test_a_wish_is_read_as_people_type_it_and_is_told(table, suit):
    view = ok(table.move(0, WISH | {"cards": ["j♥"], "args": {"suit": suit, "unset": None}}))
    assert view[GAME] == {"top_card": "JH", "wished_suit": "S", "cards_to_draw": None, "stock": 23}
    ok(table.move(1, {"type": "play", "cards": ["Joker"], "args": None}))
    events = ok(table.get("/events?after_id=4&lang=en"))["events"]
    assert [event["data"] for event in events] == [{"args": {"suit": "S"}}, {"args": {}}]
    said = [event["narration"].replace("\u2068", "").replace("\u2069", "") for event in events]
    assert said == ["Ada plays the jack of hearts and wishes for spades.", "Ben plays a joker."]


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ({"args": {"suit": "X"}}, ["args.suit"]),
        ({"args": {"suit": 1}}, ["args.suit"]),
        ({"args": {"suit": ["S"]}}, ["args.suit"]),
        ({"args": {"suit": "\ud800"}}, ["args.suit"]),
        ({"args": {"\ud800": 10**400}}, ["args.?"]),
        ({"args": {"suit": "S", "colour": 10**400}}, ["args.colour"]),
        ({"args": "S"}, ["args"]),
        ({"cards": ["2H"]}, ["cards[0]"]),
        ({"type": "draw", "cards": []}, ["args.suit"]),
        ({"type": "challenge", "cards": [], "args": {}}, ["type"]),
        ({"type": "\ud800"}, ["type"]),
    ],
)
def test_a_move_of_the_wrong_form_names_its_field_and_changes_nothing(table, change, fields):
    assert bad_fields(table.move(0, WISH | change, key="once")) == fields
    said = table.post("/messages", {"text": "Try", "move": WISH | change}, 0, key="once")
    assert bad_fields(said) == [f"move.{field}" for field in fields]
    assert table.summary()["last_event_id"] == 4


def test_the_rules_say_when_an_arg_is_needed(table):
    assert refused(table.move(0, WISH | {"args": {}})) == (409, "wrong_wish")


def test_a_key_tells_two_wishes_apart(table):
    ok(table.move(0, WISH, key="wish"))
    assert table.move(0, WISH, key="wish").headers["Idempotent-Replayed"] == "true"
    assert bad_fields(table.move(0, WISH | {"args": {"suit": "C"}}, key="wish")) == ["Idempotency-Key"]


def test_a_suggestion_and_a_hint_carry_their_args(api):
    table = api.create(GAME, 2, deals=[[["JH", "JS", "JD", "JOKER", "JOKER"], ["JC"]]])
    ok(table.post("/messages", {"text": "Spades", "move": WISH}, 1), 201)
    assert table.events()[-1]["move"] == WISH
    for _ in range(2):
        ok(table.move(0, {"type": "play", "cards": ["JOKER"]}))
        ok(table.move(1, "draw"))
        ok(table.move(1, "pass"))
    hint = ok(table.get("/hint", 0))
    assert ok(table.move(0, hint))[GAME]["wished_suit"] == hint["args"]["suit"]


def test_drawn_cards_reach_only_their_seat_in_events_and_on_a_stream(api, table):
    before = table.view(0)["hand"]
    [card] = set(ok(table.move(0, "draw"))["hand"]) - set(before)
    for who, drawn in ((0, [card]), (1, []), ("host", []), (None, [])):
        assert table.events(who)[-1]["data"] == {"count": 1, "drawn": drawn, "reshuffled": False}
        headers = {"Authorization": f"Bearer {table.tokens[who]}"} if who is not None else {}
        url = f"{api.url}{table.path}/view/stream?after_id=4&lang=en"
        with requests.get(url, headers=headers, stream=True, timeout=30) as got:
            message = json.loads(next(line for line in got.iter_lines(1) if line.startswith(b"data: "))[6:])
        api.contract.check_update(message)
        assert (message["events"][0]["data"]["drawn"], card in json.dumps(message)) == (drawn, who == 0)


def test_a_stand_ins_draw_keeps_its_facts(api):
    table = api.create(GAME, 2, deals=[[["7H", "7S", "7C", "7D", "JOKER"]]])
    for seat, move in ((0, {"type": "play", "cards": ["JOKER"]}), (1, "draw"), (1, "pass")):
        ok(table.move(seat, move))
    table.set_away(1)
    after = ok(table.move(0, {"type": "play", "cards": ["7H"]}))["last_event_id"]
    [event, *_] = ok(table.get(f"/events?after_id={after}&wait=30"))["events"]
    assert (event["stand_in"], event["data"]) == (True, {"count": 2, "drawn": [], "reshuffled": False})


def test_its_frames_are_what_the_seats_saw_through_shuffles_in_mid_round(api):
    table = api.create(GAME, 4, options={"rounds": 2}, seed="frames")
    seen = played_at_random(table, Random(1))
    log = table.events()
    assert any(event["data"].get("reshuffled") for event in log)
    for round, frames in zip((1, 2), all_frames(table), strict=True):
        check_frames(frames, round, seen, log)


def test_verify_follows_its_wishes_and_its_shuffles(api, path):
    table = api.create(GAME, [{"bot": "random"}] * 5, options={"rounds": 8})
    wait_until(lambda: table.summary()["status"] == "finished", 100)
    assert any(event["data"].get("reshuffled") for event in table.events())
    assert any("args" in move for round in ok(table.get("/record"))["rounds"] for move in round["moves"])
    assert "Verified: 8 deals," in run(path, "verify", api.url + table.path).stdout
    without = run("", "verify", api.url + table.path)
    assert (without.returncode, 'the ruleset "mau_mau" is not installed' in without.stderr) == (2, True)


def test_quick_play_fills_its_table_with_its_bots(api):
    seated = ok(api.post("/v1/quick-play", {"ruleset": GAME, "name": "Ada", "bots_after_seconds": 0}), 201)
    view = ok(api.get(f"/v1/games/{seated['game_id']}/view?wait=30", token=seated["token"]))
    assert of_seats(view, "bot") == [None, "steady", "steady", "steady"]


def test_it_goes_through_an_export_and_an_import_which_needs_the_package(api, path, store, tmp_path):
    table, file = api.create(GAME, 3, options={"rounds": 2}, seed="moved"), str(tmp_path / "games.jsonl")
    table.play_until(lambda view: view["round"] == 2, hoarding)
    assert any(event["data"].get("reshuffled") for event in table.events())
    exported = run("", "export", file, REDIS_URL=store.url)
    assert exported.returncode == 0 and "Of a ruleset that is not installed" in exported.stdout + exported.stderr
    with RedisServer(tmp_path) as other:
        lacking = run("", "import", file, REDIS_URL=other.url)
        assert lacking.returncode == 1 and f"The game {table.id} needs the ruleset 'mau_mau'." in lacking.stderr
        assert run(path, "import", file, REDIS_URL=other.url).returncode == 0
        with Replica(tmp_path, other.url, PYTHONPATH=path) as server:
            restored = table.via(api_of(server))
            assert (restored.view(1)["hand"], all_frames(restored)) == (table.view(1)["hand"], all_frames(table))
            assert restored.play_until()["end_reason"] == "completed"


def test_the_arena_plays_it(path):
    said = run(path, "arena", GAME, "--bot", "steady", "--against", "random", "--rounds", "200", "--processes", "1")
    assert float(said.stdout.split()[2].removesuffix("%")) > 60
    lacking = run(path, "arena", GAME, "--bot", "strong")
    assert lacking.returncode == 2 and "mau_mau has no bot called 'strong'. It has: random, steady." in lacking.stderr
