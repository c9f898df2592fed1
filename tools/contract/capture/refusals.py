"""The refusals that depend on where a game stands."""

from collections.abc import Callable
from typing import Any

from stammtisch.rules.cards import DECK, RANK, by_rank
from stammtisch.rulesets.king_and_peasant.rules.ranking import ranking_in_view
from stammtisch.table.talk import MESSAGES_PER_SPEAKER
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, Table, ok
from tools.contract.capture.album import Album

View = dict[str, Any]


def capture(album: Album, api: Api) -> None:
    for scene in (_waiting, _playing, _paused, _finished, _climbing, _house_rules, _duel, _karnoeffel):
        scene(album, api)


def _play(*cards: str) -> dict[str, Any]:
    return {"type": "play", "cards": cards}


def _deal(api: Api, ruleset: str, suits: Callable[[View], bool], **options: object) -> tuple[Table, View]:
    """The first seeded game whose opener has a hand that suits."""
    tables = (api.create(ruleset, options=options, seed=str(seed)) for seed in range(200))
    return next((table, view) for table in tables if suits(view := table.view_on_turn()))


def _waiting(album: Album, api: Api) -> None:
    table = api.create(seats=[{"name": "Ada"}, {}, {}])
    guest = {"name": "Ben", "invite": table.created["invite"]}
    album.refusal("invite_required", table.post("/seats", {"name": "Ben"}))
    album.refusal("token_required", table.post("/seats", {"bot": "steady"}))
    album.refusal("forbidden", table.post("/seats", {"bot": "steady"}, 0))
    album.refusal("seat_taken", table.post("/seats", guest | {"seat": 0}))
    album.refusal("not_enough_players", table.post("/start", who="host"))
    for code, seat, who in (("forbidden", 1, 0), ("seat_empty", 1, "host"), ("seat_not_found", 7, "host")):
        album.refusal(code, table.delete(f"/seats/{seat}", who))
        album.refusal(code, table.post(f"/seats/{seat}/token", who=who))
        album.refusal(code, table.patch(f"/seats/{seat}", {"away": True}, who))
    ok(table.post("/end", who="host"))
    album.refusal("game_not_in_play", table.post("/seats", guest))


def _playing(album: Album, api: Api) -> None:
    table = api.create(seed="examples")
    seat = table.summary()["turn"]
    album.refusal("game_full", table.post("/seats", {"name": "Dora"}, "host"))
    album.refusal("game_already_started", table.post("/start", who="host"))
    album.refusal("game_not_finished", table.post("/rematch", who=0))
    album.refusal("no_duel", table.get("/duel"))
    for response in (table.post("/start", who=0), table.post("/end", who=0), table.delete(who=0)):
        album.refusal("forbidden", response)
    for code, who in (("forbidden", "host"), ("not_your_turn", (seat + 1) % 3)):
        album.refusal(code, table.get("/hint", who))
        for path in ("/moves", "/duel"):
            album.refusal(code, table.post(path, {"type": "call"}, who))
    for path in ("/moves", "/duel"):
        album.refusal("stale_version", table.post(path, {"type": "call", "version": 0}, seat))
        album.refusal("wrong_phase", table.post(path, {"type": "call"}, seat))
    for path in ("/start", "/end", "/seats/1/token"):
        album.refusal("stale_version", table.post(f"{path}?version=0", who="host"))
    album.refusal("stale_version", table.delete("/seats/1?version=0", "host"))
    for path in ("/events?wait=30&", "/events/stream?"):
        album.refusal("cursor_ahead", table.get(f"{path}after_id=40"))
    for _ in range(MESSAGES_PER_SPEAKER):
        ok(table.post("/messages", {"text": "Prost!"}, 0), 201)
    album.refusal("too_many_messages", table.post("/messages", {"text": "Prost!"}, 0))


def _paused(album: Album, api: Api) -> None:
    table = api.create()
    for response in (table.patch("", {"paused": True}, 0), table.post("/invite", who=0)):
        album.refusal("forbidden", response)
    for path in ("", "/seats/0"):
        album.refusal("stale_version", table.patch(f"{path}?version=0", {}, "host"))
    table.change(paused=True)
    for response in (table.move(0, "pass"), table.post("/duel", {"type": "call"}, 0), table.get("/hint", 0)):
        album.refusal("game_paused", response)


def _finished(album: Album, api: Api) -> None:
    table = api.create()
    ok(table.post("/end", who="host"))
    for response in (
        *(table.post(path, who="host") for path in ("/start", "/end")),
        *(table.post(path, {"type": "call"}, 0) for path in ("/moves", "/duel")),
        table.get("/hint", 0),
        table.delete("/seats/0", 0),
        *(table.patch(path, {}, "host") for path in ("", "/seats/0")),
    ):
        album.refusal("game_not_in_play", response)


def _climbing(album: Album, api: Api) -> None:
    table, view = _deal(api, KING_AND_PEASANT, lambda view: RANK[view["hand"][1]] == 2)
    hand = view["hand"]
    for code, move in {
        "cannot_pass": "pass",
        "card_not_held": _play(next(card for card in DECK if card not in hand)),
        "card_listed_twice": _play("2C", "2C"),
        "mixed_ranks": _play("2C", hand[-1]),
        "must_open_with_2c": _play(hand[-1]),
        "must_open_with_all_twos": _play("2C"),
    }.items():
        album.refusal(code, table.move(view["you"], move))
    table.step()
    view = table.view_on_turn()
    album.refusal("too_few_cards", table.move(view["you"], _play(view["hand"][-1])))
    while not view["table"] or RANK[view["hand"][0]] > RANK[view["table"][-1]["cards"][0]]:
        table.step()
        view = table.view_on_turn()
    album.refusal("rank_too_low", table.move(view["you"], _play(view["hand"][0])))


def _house_rules(album: Album, api: Api) -> None:
    options = {"twos_high": True, "count": "same", "king_chooses": True, "duels": False}
    table, view = _deal(api, KING_AND_PEASANT, lambda view: RANK[view["hand"][1]] == 3, **options)
    album.refusal("must_open_with_3c", table.move(view["you"], _play(view["hand"][-1])))
    album.refusal("must_open_with_all_threes", table.move(view["you"], _play("3C")))

    def larger_set(view: View) -> tuple[str, ...]:
        last = view["table"][-1]["cards"] if view["table"] else ()
        ranking = ranking_in_view({"twos_high": True}, view[KING_AND_PEASANT]["rank_order"])
        sets = [cards for cards in by_rank(view["hand"]).values() if last and len(cards) > len(last)]
        return next((cards for cards in sets if ranking.is_high_enough(cards[0], last[0])), ())

    while not larger_set(view := table.view_on_turn()):
        table.step()
    album.refusal("too_many_cards", table.move(view["you"], _play(*larger_set(view))))
    while (view := table.view_on_turn())["phase"] != "exchange":
        table.step()
    album.refusal("wrong_number_given", table.move(view["you"], {"type": "give", "cards": view["hand"][:1]}))


def _duel(album: Album, api: Api) -> None:
    table = api.create(options={"duel_fold_limit": 0}, seed="examples")
    seat = table.play_until(lambda view: view["phase"] == "duel")["turn"]
    for path in ("/moves", "/duel"):
        album.refusal("fold_limit_reached", table.post(path, {"type": "fold"}, seat))


def _karnoeffel(album: Album, api: Api) -> None:
    def devil(view: View) -> str:
        return f"7{view['karnoeffel']['trump']}"

    table, view = _deal(api, KARNOEFFEL, lambda view: devil(view) in view["hand"], devil_first_lead=False)
    album.refusal("one_card_only", table.move(view["you"], _play(*view["hand"][:2])))
    album.refusal("devil_first_lead", table.move(view["you"], _play(devil(view))))
