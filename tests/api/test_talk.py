from stammtisch.table.talk import MESSAGES_PER_SPEAKER
from tests.support.client import KARNOEFFEL, bad_fields, ok, play, refused
from tests.support.stored import editing, unchanged


def say(table, who, text="Prost", key=None, **more):
    return table.post("/messages", {"text": text, **more}, who, key=key)


def test_advice_in_karnoeffel_is_heard_by_all_alike(api):
    table = api.create(KARNOEFFEL)
    receipt = ok(say(table, 2, "Spiel den Teufel!\n😈", move=play("7♥")), 201)
    heard = [table.events(who)[-1] for who in table.tokens]
    assert heard == [heard[0]] * 6
    assert (heard[0]["id"], heard[0]["seat"], heard[0]["name"]) == (receipt["last_event_id"], 2, "Cem")
    assert (heard[0]["text"], heard[0]["move"]) == ("Spiel den Teufel!\n😈", play("7H"))


def test_talk_leaves_the_version_and_the_clock_alone(api, clock):
    table = api.create(turn_seconds=30)
    before = table.view_on_turn()
    clock.advance(10)
    ok(say(table, before["you"]), 201)
    assert table.view_on_turn() == before | {"last_event_id": before["last_event_id"] + 1}
    ok(table.move(before["you"], before["legal_moves"][0]))


def test_a_suggestion_is_checked_for_form_only(api):
    table = api.create(KARNOEFFEL)
    for move in (play(table.view(0)["hand"][0]), play("AS", "AS"), {"type": "fold"}):
        ok(say(table, 2, move=move), 201)
    assert bad_fields(say(table, 2, move=play("1X"))) == ["move.cards[0]"]


def test_the_host_may_talk_and_talk_goes_on_before_and_after_the_game(api):
    table = api.create(seats=[{"name": "Ada"}, {}, {}])
    ok(say(table, "host"), 201)
    ok(table.post("/end", who="host"))
    ok(say(table, 0), 201)
    assert [event["seat"] for event in table.events() if event["type"] == "message"] == [None, 0]


def test_a_message_is_not_blank_and_at_most_500_characters(api):
    table = api.create()
    ok(say(table, 0, "🍺" * 500), 201)
    for text in ("", " \n", "x" * 501, "\x07"):
        assert bad_fields(say(table, 0, text)) == ["text"]


def test_each_speaker_has_so_many_messages_a_game(api, redis):
    table = api.create()
    with editing(redis, table) as game:
        game["seats"][0]["messages"] = game["host_messages"] = MESSAGES_PER_SPEAKER - 1
    for who in (0, "host"):
        ok(say(table, who), 201)
        assert refused(say(table, who)) == (409, "too_many_messages")
    ok(say(table, 1), 201)


def test_a_message_resent_under_its_key_is_heard_once(api, redis):
    table = api.create()
    ok(say(table, 0, key="k"), 201)
    with unchanged(redis, table):
        assert say(table, 0, key="k").headers["Idempotent-Replayed"] == "true"
        assert bad_fields(say(table, 0, "Skål", key="k")) == ["Idempotency-Key"]
