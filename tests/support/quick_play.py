"""Callers of quick play."""

from tests.support.client import KING_AND_PEASANT, Table, ok


def ask(api, name="Ada", bearer=None, key=None, **fields):
    return api.post("/v1/quick-play", {"ruleset": KING_AND_PEASANT, "name": name, **fields}, token=bearer, key=key)


def seated(api, name="Ada", **more):
    return ok(ask(api, name, **more), 201)


def table_of(api, *seats):
    """The one table of these replies, with their tokens."""
    (game_id,) = {seat["game_id"] for seat in seats}
    return Table(api, {"id": game_id, "host_token": None, "seats": seats})
