"""Requests that succeed. An operation's first example is the one that documentation shows first."""

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, Table, ok
from tools.contract.capture.album import Album

PEOPLE = [{"name": name} for name in ("Ada", "Ben", "Cem", "Dora")]


def capture(album: Album, api: Api) -> None:
    album.success("rulesets", "Both games", api.get("/v1/rulesets"))
    against_bots = {
        "ruleset": KING_AND_PEASANT,
        "options": {"rounds": 3},
        "seats": [{"name": "Ada"}, {"bot": "steady"}, {"bot": "strong"}],
    }
    album.success("against_bots", "One person and two bots", api.post("/v1/games", against_bots))
    _seating(album, api)
    _evening(album, api)
    _king_and_peasant(album, api)
    _karnoeffel(album, api)
    album.success("alive", "Alive", api.get("/healthz"))
    album.success("ready", "Ready", api.get("/readyz"))
    album.success("metrics", "The first lines", api.get("/metrics"), lines=6)


def _seating(album: Album, api: Api) -> None:
    public = {"ruleset": KARNOEFFEL, "seats": [PEOPLE[0], {}, {}, {}], "public": True, "turn_seconds": 60}
    album.success("public", "A public table with a clock", api.post("/v1/games", public))
    album.success("lobby", "One open table", api.get("/v1/games"))

    table = api.create(seats=[PEOPLE[0], {}, {}, {}, {}], bot_delay_ms=1000)
    guest = {"name": "Ben", "invite": table.created["invite"], "entropy": "c1f9e07a5b3d48e2"}
    album.success("committed", "Before the deal", table.get("/fairness"))
    album.success("invited", "A guest with the invite", table.post("/seats", guest))
    album.success("bot", "The host seats a bot", table.post("/seats", {"bot": "steady"}, "host"))
    album.success("waiting", "Two seats are open", table.get())
    album.success("replaced", "The host replaces a lost token", table.post("/seats/1/token", who="host"))
    seat = table.join("Cem")
    album.success("left", "A player leaves before the deal", table.delete(f"/seats/{seat}", seat))
    album.success("started", "Three of five seats were taken", table.post("/start", who="host"))
    album.success("ended", "Ended in the first round", table.post("/end", {}, "host"))
    album.success("revealed", "A finished game", table.get("/fairness"))
    album.success("rematch", "The same table, dealt afresh", table.post("/rematch", {}, 0))


def _evening(album: Album, api: Api) -> None:
    evening = {
        "ruleset": KING_AND_PEASANT,
        "options": {"rounds": 0, "drop_in": True},
        "seats": PEOPLE,
        "turn_seconds": 60,
        "away_after": 2,
        "shared_host": True,
    }
    table = Table(api, album.success("evening", "An evening among friends", api.post("/v1/games", evening)))
    album.success("paused", "A pause", table.patch("", {"paused": True}, 0))
    album.success("away", "A player steps away", table.patch("/seats/1", {"away": True}, 1))
    album.success("renamed", "Back, under another name", table.patch("/seats/1", {"away": False, "name": "Benno"}, 1))
    invite = album.success("invite", "A new invite", table.post("/invite", who=0))["invite"]
    album.success("drops_in", "A latecomer drops in", table.post("/seats", {"name": "Eli", "invite": invite}))
    album.success("resumed", "Resumed, with a shorter clock", table.patch("", {"paused": False, "turn_seconds": 30}, 0))
    with table.stream(0), table.stream(2), table.stream():
        album.success("presence", "Two players and a spectator", table.get("/presence"))
    album.success("last_round", "The last round is called", table.post("/end", {"after_round": True}, 3))
    table.play_until()
    album.success("asked", "A rematch that waits for the others", table.post("/rematch", {"ask": True}, 0))


def _king_and_peasant(album: Album, api: Api) -> None:
    table = api.create(seats=4, options={"rounds": 2}, seed="examples")
    album.refusal("not_verifiable", table.get("/fairness"))
    seat = table.summary()["turn"]
    album.success("king_and_peasant", "King and Peasant: the opening", table.get("/view", seat))
    hint = album.success("hint", "A play", table.get("/hint", seat))
    turn = album.success("play", "King and Peasant: a play", table.move(seat, hint))["turn"]
    album.success("pass", "King and Peasant: a pass", table.move(turn, "pass"))
    album.success("events", "A deal, a play and a pass", table.get("/events?after_id=2", seat))
    album.success("talk", "Table talk", table.post("/messages", {"text": "Prost!"}, seat))
    _duel(album, table)
    table.play_until()
    last_two = f"/events/stream?after_id={table.summary()['last_event_id'] - 2}"
    album.success("stream", "The end of a game", table.get(last_two))
    with table.views(seat, last_two.removeprefix("/events/stream")) as stream:
        album.stream("views", "The end of a game", stream.response)
    with api.views(f"/v1/stream?games={table.id},{'0' * 32}") as stream:
        album.stream("games", "A game, and one that is gone", stream.response)


def _duel(album: Album, table: Table) -> None:
    peasant = table.play_until(lambda view: view["phase"] == "duel_offer")["turn"]
    view = album.success("challenge", "The Peasant challenges", table.post("/duel", {"type": "challenge"}, peasant))
    ok(table.post("/duel", {"type": "accept"}, view["turn"]))
    album.success("in_a_hand", "The Peasant sees the King's card", table.get("/duel", peasant))
    ok(table.post("/duel", {"type": "fold"}, peasant))
    table.play_until(lambda view: view["phase"] == "play")
    album.success("settled", "Settled after a fold", table.get("/duel"))


def _karnoeffel(album: Album, api: Api) -> None:
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 1}, seed="examples")
    view = table.play_until(lambda view: view["karnoeffel"]["last_trick"] and view["table"])
    seat = view["turn"]
    album.success("karnoeffel", "Karnöffel: the second trick", table.get("/view", seat))
    advice = {"text": "Play your Karnöffel!", "move": {"type": "play", "cards": ["J" + view["karnoeffel"]["trump"]]}}
    album.success("advice", "Talk that suggests a move", table.post("/messages", advice, (seat + 2) % 4))
    table.play_until()
    album.success("record", "One round of Karnöffel", table.get("/record"))
    replay = album.success("frames", "The first two frames of a round, and its last", table.get("/record/1/frames"))
    del replay["frames"][2:-1]
    album.refusal("round_not_found", table.get("/record/2/frames"))
