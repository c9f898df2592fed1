"""What must hold for the players of any game, whichever release began it."""

from collections import Counter

from tests.support.client import KING_AND_PEASANT, ok


def standings_that_add_up(table):
    """Returns them."""
    record, rows = ok(table.get("/record?limit=50")), ok(table.get("/standings"))["players"]
    rounds, points = Counter(), Counter()
    for round in record["rounds"]:
        for who, own in zip(round["players"], round["result"]["points"], strict=True):
            assert who or not own
            rounds[who and who["player"]] += 1
            points[who and who["player"]] += own
    del rounds[None]
    assert {row["player"]: row["rounds"] for row in rows if row["rounds"]} == rounds
    if record["ruleset"] == KING_AND_PEASANT:
        assert all(row["score"] == points[row["player"]] for row in rows)
    else:
        assert all(row["score"] == record["seats"][row["seat"]]["score"] for row in rows if not row["left"])
    return rows


def seats_of_the_best(rows):
    return sorted(row["seat"] for row in rows if row["place"] == 1 and not row["left"])
