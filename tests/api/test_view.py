from tests.support.client import KARNOEFFEL, in_phase, ok, play
from tests.support.stored import arrange


def holds(found, **wanted):
    assert {name: found[name] for name in wanted} == wanted


def test_what_does_not_apply_while_seating_is_empty_or_null(api):
    view = api.create(seats=[{"name": "Ada"}, {}, {}]).view(0)
    holds(view, status="waiting", phase="seating", round=0, dealer=None, turn=None, you=0, last_event_id=1)
    holds(view, hand=[], legal_moves=[], table=[], winners=[], played=[[], [], []])
    holds(view, turn_seconds=None, turn_deadline=None, last_round=None, end_reason=None, karnoeffel=None)
    assert view["seats"][1] == {
        "seat": 1,
        "name": None,
        "bot": None,
        "card_count": 0,
        "score": 0,
        "away": False,
        "sitting_out": False,
        "leaving": False,
        "ref": None,
        "player": None,
        "handed_over": False,
    }


def test_a_hand_is_in_order_and_legal_moves_are_one_for_each_rank_and_count(api, redis):
    table = api.create()
    hand = table.view(0)["hand"]
    assert hand == sorted(hand, key=lambda card: ("23456789" + "1JQKA").index(card[0]) * 4 + "CDHS".index(card[-1]))
    arrange(redis, table, "6C 6D KS", "7C", "8C")
    moves = [play("6C"), play("6C", "6D"), play("KS")]
    assert table.view(0)["legal_moves"] == [move | {"version": 1} for move in moves]
    assert table.view(1)["legal_moves"] == []


def test_the_view_follows_a_round_its_end_and_the_next_deal(api, redis):
    table = api.create()
    arrange(redis, table, "3C 9C", "4C 5C", "6C 7C")
    ok(table.move(0, play("3C")))
    holds(ok(table.move(1, "pass"))["king_and_peasant"], passed=[1], king=None, last_table=[])
    view = ok(table.move(2, "pass"))
    holds(view, table=[], played=[["2C", "3C"], [], []], dealer=2)
    holds(view["king_and_peasant"], passed=[], last_table=[{"seat": 0, "cards": ["3C"]}])

    table.play_until(in_phase("duel_offer"))
    view = table.view(2)
    holds(view, round=1, hand=[], table=[], turn=1)
    holds(view["king_and_peasant"], king=0, peasant=1, out=[0, 2], exchange=None)
    holds(view["last_round"], order=[0, 2, 1], points=[2, 0, 1])
    assert [seat["score"] for seat in view["seats"]] == [2, 0, 1]

    dealt = ok(table.move(1, "waive"))
    holds(dealt, round=2, dealer=0, phase="play", played=[[], [], []], last_round=view["last_round"])
    holds(dealt["king_and_peasant"], king=0, peasant=1, out=[])
    gave, received = dealt["king_and_peasant"]["exchange"].values()
    assert table.view(0)["king_and_peasant"]["exchange"] == {"gave": received, "received": gave}


def test_karnoeffel_keeps_the_last_trick_across_the_deal_and_partners_share_a_score(api):
    view = api.create(KARNOEFFEL).play_until(lambda view: view["round"] == 2)
    holds(view, king_and_peasant=None, table=[], turn=1)
    section = view["karnoeffel"]
    assert (section["tricks"], len(section["face_up"]), len(section["last_trick"]["plays"])) == ([0, 0], 4, 4)
    assert [seat["score"] for seat in view["seats"]] in ([1, 0, 1, 0], [0, 1, 0, 1])


def test_the_etag_gives_a_304_until_the_callers_view_changes(api):
    table = api.create()
    held = {"If-None-Match": table.get("/view", 0).headers["ETag"]}
    assert [table.get("/view", who, headers=held).status_code for who in (0, 1)] == [304, 200]
    table.step()
    assert table.get("/view", 0, headers=held).status_code == 200


def test_events_are_paged_with_ids_that_rise_from_one_to_the_views_last(api):
    table = api.create()
    for _ in range(4):
        view = table.step()
    pages = [ok(table.get(f"/events?after_id={n}&limit=3")) for n in range(0, view["last_event_id"], 3)]
    events = [event for page in pages for event in page["events"]]
    assert [event["id"] for event in events] == list(range(1, view["last_event_id"] + 1))
    assert [page["has_more"] for page in pages] == [True] * (len(pages) - 1) + [False]
    assert events[-1]["version"] == view["version"]
    assert table.events(after_id=view["last_event_id"]) == table.events(after_id=10_000) == []
