"""Nobody learns a card that they may not see, by any route."""

import base64
import re

import pytest

from stammtisch.rules.cards import DECK, in_order
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, NAMES, first_legal, in_phase, ok, play
from tests.support.stored import arrange, editing, stored_game

CARD = re.compile(r'"((?:10|[2-9JQKA])[CDHS])"')
KEY = f"player_{'given':_<32}"
WITH_KEYS = [{"name": name, "token": f"player_{name:_<32}"} for name in NAMES[:4]]


def cards_in(response):
    return set(CARD.findall(response.text))


def hidden_from(who, state):
    """The cards in other hands, less those that the rules have shown to this caller."""
    hidden = {card for seat, hand in enumerate(state["hands"]) if seat != who for card in hand}
    shown = [*state.get("face_up", ()), *state.get("exchanges", {}).get(str(who), {}).get("gave", ())]
    # These are of earlier deals, and may name a card that is now in a hand.
    shown += [card for played in (state.get("last_trick") or {}).get("plays", ()) for card in played["cards"]]
    duel = state.get("duel") or {}
    shown += [hand[side] for hand in duel.get("hands", ()) for side in ("king_card", "peasant_card")]
    return hidden - set(shown)


@pytest.mark.parametrize(
    ("ruleset", "options"), [(KING_AND_PEASANT, {"rounds": 2}), (KARNOEFFEL, {"rounds_to_win": 2})]
)
def test_through_a_whole_game_nobody_is_sent_a_card_of_another_hand_or_the_secret(api, redis, ruleset, options):
    table = api.create(ruleset, options=options, seed="leaks")
    secret = stored_game(redis, table)["secret"]
    secrets = (secret[:20], base64.b64decode(secret).hex()[:20], "leaks")
    after_id, checked = 0, 0
    while (game := stored_game(redis, table))["state"]["phase"] != "over":
        state = game["state"]
        news = table.events(after_id=after_id)
        dealt_id = max((event["id"] for event in news if event["type"] == "dealt"), default=0)
        for who in table.tokens:
            view = table.get("/view", who)
            since = f"?after_id={max(after_id, dealt_id - 1)}"
            replies = [view, table.get(f"/events{since}", who), table.get(f"/view/stream{since}", who)]
            if who == state["turn"]:
                replies.append(table.get("/hint", who))
                move = first_legal(view.json())
            hidden = hidden_from(who, state)
            checked += len(hidden)
            for reply in replies:
                assert not cards_in(reply) & hidden, (who, reply.text)
                assert not any(part in reply.text for part in secrets)
        after_id = game["last_event_id"]
        ok(table.move(state["turn"], move))
    assert checked > 1000


def test_the_host_sees_what_a_spectator_sees_and_a_summary_holds_no_cards(api):
    table = api.create(KARNOEFFEL)
    assert (table.view("host"), table.events("host")) == (table.view(), table.events())
    assert cards_in(table.get("/view")) == set(table.view()["karnoeffel"]["face_up"])
    assert not any(cards_in(table.get(path, 0)) for path in ("", "/record", "/standings"))


@pytest.fixture
def between_rounds(api, redis):
    """Seat 0 is King and seat 2 Peasant."""
    table = api.create(seats=WITH_KEYS[:3], seed="crown", shared_host=True)
    arrange(redis, table, "3C", "4C", "5C 6C")
    table.play_until(in_phase("duel_offer"))
    return table


def test_after_the_exchange_the_others_learn_only_how_many_cards_moved(between_rounds):
    table = between_rounds
    ok(table.move(2, "waive"))
    for who in table.tokens:
        event, exchange = table.events(who)[-1], table.view(who)["king_and_peasant"]["exchange"]
        assert (event["type"], event["count"], event["cards"], event["exchange"]) == ("exchanged", 2, [], exchange)
        assert (exchange is not None) == (who in (0, 2))


def test_a_duellist_cannot_see_their_own_card_by_any_route_or_role(between_rounds, redis):
    table = between_rounds
    before = table.play_until(in_phase("duel_answer"))["last_event_id"]
    ok(table.move(0, "accept"))
    duel = stored_game(redis, table)["state"]["duel"]
    known = {who: cards_in(table.get("/view", who)) | cards_in(table.get("/record", who)) for who in table.tokens}
    for who in table.tokens:
        allowed = {0: {duel["peasant_card"]}, 2: {duel["king_card"]}}.get(who, set())
        assert cards_in(table.get("/duel", who)) == cards_in(table.get(f"/events?after_id={before}", who)) == allowed
        assert known[who] == known[None] | allowed
        assert cards_in(table.get(f"/view/stream?after_id={before}", who)) == cards_in(table.get("/view", who))
    assert not cards_in(table.get("/hint", 2))
    assert ok(table.get("/record"))["rounds"][0]["duel"] is None

    ok(table.move(2, "fold"))
    shown = ok(table.get("/duel"))["hands"][0]
    assert (shown["king_card"], shown["peasant_card"]) == (duel["king_card"], duel["peasant_card"])


def swap(redis, table, seats, cards):
    with editing(redis, table) as game:
        hands = game["state"]["hands"]
        for seat, (out, into) in zip(seats, (cards, cards[::-1]), strict=True):
            hands[seat] = in_order(into if card == out else card for card in hands[seat])


def all_that_is_told(table, who, probes):
    paths = ("", "/view", "/duel", "/events", "/events?lang=en", "/hint", "/record", "/standings")
    replies = [table.get(path, who) for path in paths] + [table.get("/view/stream?after_id=0&lang=en", who)]
    replies += [table.api.get(path, token=table.tokens[who]) for path in ("/v1/me/games", "/v1/stream")]
    replies += [table.api.get(f"/v1/stream?games={table.id}", token=table.tokens[who])]
    replies += [table.move(who, play(card)) for card in probes]
    return [(r.status_code, r.headers.get("ETag"), r.headers.get("Content-Length"), r.text) for r in replies]


@pytest.mark.parametrize("ruleset", [KING_AND_PEASANT, KARNOEFFEL])
@pytest.mark.parametrize("moves", [0, 2, 5])
def test_swapping_hidden_cards_and_the_secret_changes_no_body_etag_error_event_or_hint(api, redis, ruleset, moves):
    table = api.create(ruleset, WITH_KEYS, seed="swap")
    for _ in range(moves):
        table.step()
    state = stored_game(redis, table)["state"]
    first, second, bystander = ((state["turn"] + step) % 4 for step in (1, 2, 3))
    swapped = [
        next(card for card in reversed(state["hands"][seat]) if card not in state.get("face_up", ()))
        for seat in (first, second)
    ]
    callers = (state["turn"], bystander, "host", None)
    before = [all_that_is_told(table, who, swapped) for who in callers]
    holder = all_that_is_told(table, first, swapped)

    with editing(redis, table) as game:
        game["secret"] = base64.b64encode(b"another" * 5).decode()
    swap(redis, table, (first, second), swapped)

    assert [all_that_is_told(table, who, swapped) for who in callers] == before
    assert all_that_is_told(table, first, swapped) != holder


@pytest.mark.parametrize(("seat", "own"), [(2, "peasant_card"), (0, "king_card")])
def test_changing_a_duellists_own_card_changes_nothing_that_they_are_told(between_rounds, redis, seat, own):
    table = between_rounds
    table.play_until(lambda view: view["phase"] == "duel" and view["turn"] == seat)
    told = []
    for card in (DECK[0], DECK[-1]):
        with editing(redis, table) as game:
            game["state"]["duel"][own] = card
        told.append({who: all_that_is_told(table, who, [DECK[0]]) for who in table.tokens})
    assert [who for who in table.tokens if told[0][who] != told[1][who]] == [2 - seat]


def hand_over(table, seat):
    """By a friend, since the host of a seeded game is exempt."""
    ok(table.post(f"/seats/{seat}/token", {"token": KEY}, (seat + 1) % 3))
    table.tokens[seat] = KEY


@pytest.mark.parametrize("ruleset", [KING_AND_PEASANT, KARNOEFFEL])
@pytest.mark.parametrize("moves", [0, 2, 5])
def test_swapping_a_card_of_a_handed_over_hand_changes_nothing_that_its_token_is_told(api, redis, ruleset, moves):
    table = api.create(ruleset, seats=4, seed="swap", shared_host=True)
    for _ in range(moves):
        table.step()
    state = stored_game(redis, table)["state"]
    seat, other = state["turn"], (state["turn"] + 1) % 4
    swapped = [next(c for c in state["hands"][each] if c not in state.get("face_up", ())) for each in (seat, other)]
    hand_over(table, seat)
    before = {who: all_that_is_told(table, who, swapped) for who in (seat, other)}
    swap(redis, table, (seat, other), swapped)
    assert [who for who in before if all_that_is_told(table, who, swapped) != before[who]] == [other]


@pytest.mark.parametrize(("seat", "seen"), [(2, "king_card"), (0, "peasant_card")])
def test_changing_the_card_that_a_handed_over_duellist_faces_changes_nothing(between_rounds, redis, seat, seen):
    table = between_rounds
    table.play_until(lambda view: view["phase"] == "duel" and view["turn"] == seat)
    hand_over(table, seat)
    told = []
    for card in (DECK[0], DECK[-1]):
        with editing(redis, table) as game:
            game["state"]["duel"][seen] = card
        told.append({who: all_that_is_told(table, who, [DECK[0]]) for who in table.tokens})
    assert told[0] == told[1]
