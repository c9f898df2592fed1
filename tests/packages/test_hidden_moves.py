"""A package whose moves hide their cards and args, with cards of its own."""

import pytest

from tests.support.client import bad_fields, ok
from tests.support.frames import frames_of
from tests.support.packages import api_of, package, run
from tests.support.processes import Replica

SEALED = """
from msgspec.structs import replace
from stammtisch.rules import *

class Laid(MovedFaceDown, frozen=True):
    type = "laid"

class Game(State, frozen=True, kw_only=True):
    laid: tuple[int, ...] = ()

class Sealed(Ruleset):
    id, title, description = "sealed", "Sealed", "Lay a card and a bid face down. The highest sum wins."
    min_players, max_players, hand_size = 3, 3, 2
    cards = tuple(f"RED_{number}" for number in range(1, 13))
    moves, refusals, state_type = {"lay": Laid}, {"whole": "It needs one card and both args."}, Game
    args = {"lay": (Arg("bid", "A bid.", range(3), secret=True), Arg("proud", "Whether to boast.", (False, True)))}

    def candidates(self, state, seat):
        choices = [{"bid": bid, "proud": proud} for bid in range(3) for proud in (False, True)]
        return [Move("lay", (card,), args) for card in state.hands[seat] for args in choices]

    def objection(self, state, seat, move):
        whole = (len(move.cards), len(move.args)) == (1, 2)
        return not_held(state.hands[seat], move.cards) if whole else IllegalMove("whole", "Lay one card, and bid.")

    def apply(self, state, seat, move, shuffle, last_call):
        hands = with_item(state.hands, seat, without(state.hands[seat], move.cards))
        laid = (*state.laid, self.cards.index(move.cards[0]) + move.args["bid"])
        if len(laid) < 3:
            return replace(state, hands=hands, laid=laid, turn=(seat + 1) % 3), []
        best = (state.dealer + 1 + laid.index(max(laid))) % 3
        result = Result(state.round, (best,), with_item((0, 0, 0), best, max(laid)))
        return self.end_round(replace(state, laid=()), result, shuffle, last_call or state.round == 2)
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return package(tmp_path_factory.mktemp("path"), "sealed", {"sealed": "sealed:Sealed"}, {"sealed.py": SEALED})


@pytest.fixture(scope="module")
def api(tmp_path_factory, path):
    with Replica(tmp_path_factory.mktemp("sealed"), PYTHONPATH=path) as server:
        yield api_of(server)


def last(view):
    return view["legal_moves"][-1]


def test_a_game_in_one_file_passes_the_check(path):
    assert run(path, "check", "sealed").stdout.startswith("Sealed breaks no rule")


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (("class Laid(MovedFaceDown", "class Laid(MovedCards"), "The event `laid` shows RED_"),
        (
            ("    def candidates(", "    def section(self, state, seat): return Told(state.bids)\n    def candidates("),
            "learns of hidden cards or args from `section.bids[0]`",
        ),
    ],
)
def test_the_check_finds_a_hidden_card_or_bid_that_is_told(tmp_path, slip, said):
    source = SEALED.replace(*slip).replace("hands=hands,", "hands=hands, bids=(move.args['bid'],),")
    source = source.replace(
        "    laid: tuple[int, ...] = ()", "    laid: tuple[int, ...] = ()\n    bids: tuple[int, ...] = ()"
    )
    if "Told" in source:
        told = "import msgspec\nclass Told(msgspec.Struct):\n    bids: tuple[int, ...]\n"
        source = f"{told}{source}    section_type = Told\n"
    done = run(package(tmp_path, "sealed", {"sealed": "sealed:Sealed"}, {"sealed.py": source}), "check", "sealed")
    assert done.stdout.startswith("Broken: No hidden card leaks.") and said in " ".join(done.stdout.split())


def test_only_the_mover_sees_them_until_the_round_is_over(api):
    table = api.create("sealed", 3, deals=[[["red 10", "red_9"]]])
    assert table.view(0)["hand"] == ["RED_9", "RED_10"]
    move = {"type": "lay", "cards": ["Red 10"], "args": {"bid": 2, "proud": True}}
    assert bad_fields(table.move(0, move | {"args": {"bid": True, "proud": 1}})) == ["args.bid", "args.proud"]
    assert (
        table.move(0, move | {"args": {"bid": 3}}).json()["detail"] == "args.bid: Must be a whole number from 0 to 2."
    )
    ok(table.move(0, move))
    told = {who: (event["cards"], event["data"]["args"]) for who in (0, 1, None) for event in table.events(who)[-1:]}
    assert told == {0: (["RED_10"], move["args"]), 1: ([], {"proud": True}), None: ([], {"proud": True})}
    assert ok(table.get("/events?lang=en", 0))["events"][2]["narration"].endswith("you get red 10 and red 9.")
    table.play_until(lambda view: view["round"] == 2)
    [round] = ok(table.get("/record"))["rounds"]
    assert (round["moves"][0]["cards"], round["moves"][0]["args"]) == (["RED_10"], move["args"])
    assert frames_of(table, 1)[1]["hands"][0] == ["RED_9"]


def test_verify_takes_them_from_the_record(api, path):
    table = api.create("sealed", 3)
    table.play_until(choose=last)
    assert run(path, "verify", api.url + table.path).stdout.endswith("Verified: 2 deals, 6 moves and the scores.\n")


def test_verify_says_what_it_cannot_see_of_a_round_that_was_cut_short(api, path):
    table = api.create("sealed", 3)
    table.play_until(lambda view: view["version"] == 6, last)
    ok(table.post("/end", who="host"))
    *_, note, verdict = run(path, "verify", api.url + table.path).stdout.splitlines()
    assert note == "Round 2 was cut short, so its moves from event 9 on stay hidden, and no tally is checked."
    assert verdict == "Verified: 2 deals, 3 moves and the scores."
