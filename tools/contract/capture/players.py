"""Standings, hand-overs, players' keys and quick play."""

from stammtisch.table.players import MOST_PLAYERS
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, ok
from tests.support.processes import RedisServer
from tests.support.stored import editing
from tools.contract.capture.album import Album
from tools.contract.capture.apps import KEY

PLAYER_KEY, NEXT_KEY = (f"player_{word * 4}" for word in ("example", "another"))


def capture(album: Album, api: Api, redis: RedisServer) -> None:
    _standings(album, api)
    _handing_over(album, api)
    _keys(album, api)
    _quick_play(album, api)
    table = api.create(options={"drop_in": True})
    with editing(redis, table) as game:
        game["arrivals"] = MOST_PLAYERS
    for path in ("/seats", "/seats/0/token"):
        album.refusal("too_many_players", table.post(path, {"name": "Dora"}, "host"))


def _standings(album: Album, api: Api) -> None:
    table = api.create(seats=4, options={"drop_in": True}, seed="examples")
    king = table.play_until(lambda view: view["last_round"])["last_round"]["king"]
    ok(table.delete(f"/seats/{king}", king))
    album.success("standings", "The leader has gone home", table.get("/standings"))


def _handing_over(album: Album, api: Api) -> None:
    table = api.create(hints=False, rematches=False, bot_delay_ms=60_000)
    album.refusal("hints_off", table.get("/hint", 0))
    album.refusal("game_already_started", table.patch("", {"options": {"rounds": 3}}, "host"))
    album.refusal("forbidden", table.post("/host-token", who=0))
    ok(table.post("/end", who="host"))
    album.refusal("forbidden", table.post("/rematch", who=0))
    album.success("host_token", "A new token for the host", table.post("/host-token", {}, "host"))

    table = api.create(bot_delay_ms=60_000)
    handed = table.post("/seats/1/token", {"name": "Eli"}, "host")
    table.tokens[1] = album.success("substitute", "A substitute plays from the next deal", handed)["token"]
    for response in (table.move(1, "pass"), table.post("/duel", {"type": "call"}, 1), table.get("/hint", 1)):
        album.refusal("handed_over", response)


def _keys(album: Album, api: Api) -> None:
    ada = {"name": "Ada", "token": PLAYER_KEY}
    twice = {"ruleset": KING_AND_PEASANT, "seats": [ada, ada, {}]}
    album.refusal("already_seated", api.post("/v1/games", twice))
    table = api.create(KARNOEFFEL, [ada, {"name": "Ben"}, {}, {}], host_token=PLAYER_KEY, title="Zum Ochsen")
    album.refusal("already_seated", table.post("/seats", ada | {"seat": 2}, "host"))
    album.refusal("already_seated", table.post("/seats/1/token", {"token": PLAYER_KEY}, "host"))
    album.success("mine", "One table that waits", api.get("/v1/me/games", token=PLAYER_KEY))
    album.success("replaced", "After a lost phone", api.post("/v1/me/key", {"key": NEXT_KEY}, token=PLAYER_KEY))
    table.join("Cem", token=PLAYER_KEY)
    album.refusal("already_seated", api.post("/v1/me/key", {"key": NEXT_KEY}, token=PLAYER_KEY))


def _quick_play(album: Album, api: Api) -> None:
    wish = {"ruleset": KARNOEFFEL, "name": "Ada"}
    album.success("quick", "A seat among strangers", api.post("/v1/quick-play", wish))
    ok(api.post("/v1/quick-play", wish | {"ref": "user-42"}, token=KEY), 201)
    album.refusal("already_seated", api.post("/v1/quick-play", wish | {"ref": "user-42"}, token=KEY))
