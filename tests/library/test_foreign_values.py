"""Values that are not Python's plain ones: NumPy's, and those too deep or too long to print."""

import json

import pytest

from stammtisch import IllegalMove, InvalidTable, Table
from tests.library.foreign import Index, Numpy, Text, nested

CLIMBING = "king_and_peasant"
PLAIN = {
    "ruleset": CLIMBING,
    "players": 3,
    "options": {"rounds": 2, "duels": False, "leader": "king"},
    "seed": "x",
    "deals": [[["2C"], ["2D", "2H", "2S"]]],
}


@pytest.mark.parametrize(
    "given",
    [
        {"ruleset": Text(CLIMBING), "seed": Text("x")},
        {"players": Index(3)},
        {"players": Numpy(3)},
        {"players": Numpy(["Seat 0", "Seat 1", "Seat 2"])},
        {"players": [Text(f"Seat {seat}") for seat in range(3)]},
        {"options": {Text("rounds"): Index(2), "duels": Numpy(False), "leader": Text("king")}},
        {"deals": Numpy([[["2C"], ["2D", "2H", "2S"]]])},
        {"deals": [Numpy([["2C"], ["2D", "2H", "2S"]])]},
        {"deals": [[[Text("2C")], Numpy(["2D", "2H", "2S"])]]},
    ],
)
def test_numpys_values_open_the_same_table_as_pythons(given):
    assert repr(Table(**PLAIN | given).view(0)) == repr(Table(**PLAIN).view(0))


@pytest.mark.parametrize("cards", [[Text("2C")], Numpy(["2C"])])
def test_numpys_values_make_the_same_move_and_leave_the_views_plain(cards):
    table, twin = Table(**PLAIN), Table(**PLAIN)
    table.move(Index(0), {"type": Text("play"), "cards": cards, "version": Index(1)})
    twin.move(0, {"type": "play", "cards": ["2C"]})
    assert repr(table.view(Numpy(1))) == repr(json.loads(json.dumps(twin.view(1))))


@pytest.mark.parametrize("seat", [Numpy(True), Numpy(1.0), Numpy([1]), Index(3), Index(-1)])
def test_numpys_truths_fractions_and_arrays_are_no_seats(seat):
    with pytest.raises(InvalidTable, match="seats 0 to 2"):
        Table(**PLAIN).view(seat)


@pytest.fixture(params=["list", "dict", "digits"])
def unprintable(request):
    wrap = {"list": lambda inner: [inner], "dict": lambda inner: {"a": inner}}.get(request.param)
    return nested(wrap) if wrap else 10**5000


@pytest.mark.parametrize("argument", ["ruleset", "players", "options", "seed", "deals", "rounds", "duels", "leader"])
def test_an_argument_that_cannot_be_printed_is_refused_in_a_line(argument, unprintable):
    given = {argument: unprintable}
    with pytest.raises(InvalidTable, match=argument) as refused:
        Table(**PLAIN | (given if argument in PLAIN else {"options": given}))
    assert len(str(refused.value)) < 300


def test_a_move_or_a_seat_that_cannot_be_printed_is_refused_in_a_line(unprintable):
    table = Table(**PLAIN)
    for move, said in (
        ([unprintable], "A move is a dict"),
        ({"type": "play", "cards": unprintable}, "cards: "),
        ({"type": "pass", "version": [unprintable]}, "version: "),
        ({"type": "pass", nested(lambda inner: (inner,), 5000): 1}, "Unknown field"),
    ):
        with pytest.raises(IllegalMove, match=said) as refused:
            table.move(0, move)
        assert len(str(refused.value)) < 300
    with pytest.raises(InvalidTable, match="seats 0 to 2"):
        table.view(unprintable)
