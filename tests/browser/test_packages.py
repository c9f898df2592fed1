"""Games from packages, with jokers, cards of their own and args: Mau-Mau and Bazaar."""

import re
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from stammtisch.client import Problem, Stammtisch
from tests.browser.inspection import Inspection
from tests.browser.test_example_frontend import EXAMPLE
from tests.browser.test_fallback import history
from tests.browser.test_looking_back import look_back, steps_of
from tests.browser.visitor import DESKTOP, SUIT_NAMES, endpoint, seat_at, spoken, until_turn_of
from tests.support.client import Api, ok
from tests.support.contract import Contract
from tests.support.packages import package, with_mau_mau
from tests.support.processes import RedisServer, Replica

# With five players, seat 0 begins with this hand on the 7 of diamonds.
SEED, HAND = "s4", ["7S", "9S", "JC", "KH", "JOKER"]
SUIT_BUTTONS = [name.capitalize() for name in SUIT_NAMES.values()]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("packages")) as redis:
        yield redis


@pytest.fixture(scope="module")
def server(store, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    files = {
        "bazaar/__init__.py": Path(__file__).with_name("bazaar.py").read_text(),
        "bazaar/de.po": 'msgid "Bid, and offer your cards."\nmsgstr "Biete."\n\nmsgid "amount"\nmsgstr "Betrag"\n',
    }
    bazaar = package(folder / "bazaar", "bazaar", {"bazaar": "bazaar:Bazaar"}, files)
    with Replica(store.folder, store.url, PYTHONPATH=with_mau_mau(folder, bazaar)) as replica:
        yield replica


@pytest.fixture(scope="module")
def contract(server):
    return Contract(requests.get(f"{server.url}/openapi.json", timeout=30).text)


@pytest.fixture
def api(server, contract):
    return Api(server.url, contract)


def at_mau_mau(api, visitor):
    table = seat_at(api, visitor, "mau_mau", 4, seed=SEED, options={"rounds": 1})
    assert until_turn_of(visitor, table)["hand"] == visitor.hand() == HAND
    return table


def on_the_table(visitor):
    """Each thing's label, with what is drawn above it."""
    read = """(groups) => groups.map((group) =>
        [group.lastChild.textContent, [...group.querySelectorAll("[role=img]")].map((each) => each.ariaLabel)])"""
    return visitor.page.get_by_role("group", name="Cards on the table").get_by_role("listitem").evaluate_all(read)


def moves(visitor):
    return visitor.page.locator("[data-move]")


def test_mau_mau_is_played_from_the_first_screen_to_its_end(visit, api):
    ada = visit().open()
    ada.region("Mau-Mau").get_by_role("button", name="Rules").click()
    expect(ada.sheet).to_contain_text("A jack goes on anything but a jack")
    ada.close_sheet()

    def seeded(route):
        route.continue_(post_data=route.request.post_data_json | {"seed": "evening", "bot_delay_ms": 0})

    ada.page.route(endpoint("games"), lambda route: seeded(route) if route.request.post_data else route.fallback())
    game = ada.open_table("Mau-Mau", "Ada", choices={"Seats": "3", "Bots": "2"}, numbers={"Rounds": 1})
    turn = ada.page.locator(".your-turn:not(:has([aria-busy]))")
    expect(turn).to_be_visible()
    while not ada.region("Result").count():
        version = ada.page.locator(".game").get_attribute("data-version")
        if ada.playable.count():
            card = ada.playable.first.get_attribute("data-card")
            ada.playable.first.click()
            ada.press("Spades" if re.fullmatch("J.", card) else "Play")
        else:
            ada.press("(Draw|Pass)")
        expect(ada.page.locator(".game")).not_to_have_attribute("data-version", version)
        expect(turn.or_(ada.region("Result"))).to_be_visible()
    assert ok(api.get(f"/v1/games/{game}"))["end_reason"] == "completed"
    expect(ada.region("Result")).to_contain_text("won the game!")


def test_a_jack_asks_for_a_suit_and_the_table_shows_the_wish(visit, api):
    ada = visit()
    table = at_mau_mau(api, ada)
    assert on_the_table(ada) == [["Stock", ["8 cards"]], ["Top card", ["7 of diamonds"]]]
    expect(ada.card("JOKER")).to_have_accessible_name("joker, playable")

    ada.card("JC").click()
    expect(ada.caption).to_contain_text("The suit that you wish for.")
    expect(moves(ada)).to_have_text(SUIT_BUTTONS)
    ada.button("Put back").click()
    expect(moves(ada)).to_have_text(["Play", "Draw"])
    expect(ada.picked_up).to_have_count(0)

    ada.card("JC").click()
    ada.expect_failed_requests("ERR_FAILED")
    ada.page.route(endpoint("moves"), lambda route: route.abort(), times=1)
    ada.press("Hearts")
    expect(history(ada)).to_contain_text("Ada plays the jack of clubs and wishes for hearts.")
    assert ada.moves_sent() == ["play JC H"]
    assert table.view()["mau_mau"]["wished_suit"] == "H"
    assert on_the_table(ada)[1:] == [["Top card (You)", ["jack of clubs"]], ["Wished suit", ["hearts"]]]


def test_a_suit_is_chosen_from_the_keyboard_and_never_by_a_stray_enter(visit, api):
    ada = visit()
    at_mau_mau(api, ada)
    expect(ada.card("7S")).to_be_focused()

    def press(*keys):
        for key in keys:
            ada.page.keyboard.press(key)

    press("ArrowRight", "ArrowRight", "Space", "Enter", "Enter")
    expect(ada.page.get_by_role("group", name="Play: The suit that you wish for.")).to_be_focused()
    press("Tab", "Escape")
    expect(ada.picked_up).to_have_count(0)
    expect(ada.card("7S")).to_be_focused()
    assert ada.moves_sent() == []

    press("ArrowRight", "ArrowRight", "Space", "Enter", "Tab", "Tab", "Enter")
    expect(history(ada)).to_contain_text("wishes for diamonds")


def test_a_hint_and_a_suggestion_name_their_suit(visit, api):
    ada = visit()
    table = at_mau_mau(api, ada)
    move = {"type": "play", "cards": ["JC"], "args": {"suit": "S"}}
    ok(table.post("/messages", {"text": "Try this", "move": move}, 1), 201)
    expect(ada.messages).to_contain_text("(suit: spades)")

    hint = move | {"version": table.view()["version"]}
    ada.page.route(endpoint("hint"), lambda route: route.fulfill(json=hint))
    ada.ask_for_hint()
    expect(ada.caption).to_contain_text("Hint: play the jack of clubs (suit: spades).")
    expect(ada.page.locator(".hinted")).to_have_text(["Spades"])
    ada.page.keyboard.press("Enter")
    expect(history(ada)).to_contain_text("wishes for spades")


def test_of_two_jokers_one_is_played(visit, api):
    ada = visit()
    table = seat_at(api, ada, "mau_mau", 1, seed="j14")
    until_turn_of(ada, table)
    expect(ada.card("JOKER")).to_have_count(2)
    ada.card("JOKER").last.click()
    expect(ada.picked_up).to_have_count(1)
    ada.press("Play")
    expect(history(ada)).to_contain_text("Ada plays a joker.")
    expect(ada.card("JOKER")).to_have_count(1)


def test_a_replay_shows_the_top_card_the_wish_and_what_was_drawn(visit, api):
    table = api.create("mau_mau", 5, seed=SEED, options={"rounds": 1})
    ok(table.move(0, {"type": "play", "cards": ["JC"], "args": {"suit": "H"}}))
    ok(table.move(1, "draw"))
    drawn = table.events(1)[-1]["data"]["drawn"]
    table.play_until()
    _, turned, wished, drew, *_ = steps_of(look_back(visit(), table), 1)
    assert (turned["table"], turned["hands"][0][-1]) == (["7 of diamonds"], "joker")
    assert (wished["table"], wished["fact"]) == (["jack of clubs"], "Wished suit: hearts · Stock: 8")
    assert drew["received"][1] == list(map(spoken, drawn))


def test_many_choices_are_lists_and_names_say_what_fields_are(visit, api):
    ada = visit()
    table = seat_at(api, ada, "bazaar", 2)
    assert until_turn_of(ada, table)["hand"] == ada.hand()
    expect(ada.button("Hint")).to_have_count(0)
    assert on_the_table(ada) == [["Market cards", ["green 12", "11h"]], ["Trump suit", ["hearts"]]]
    facts = ada.page.get_by_role("list", name="State of the game").get_by_role("listitem")
    expect(facts).to_have_text(
        ["First seat Player 1", "Played You: 0, Player 1: 0, Player 2: 0", "Price 104", "Grade C"]
    )

    expect(moves(ada)).to_have_text(["Bid"])
    amount, blind = (ada.page.get_by_role("combobox", name=name) for name in ("Amount", "Blind"))
    blind.select_option(label="Yes")
    amount.select_option(label="120")
    expect(blind.get_by_role("option")).to_have_text(["No"])
    amount.select_option(label="18")
    blind.select_option(label="Yes")
    ada.press("Bid")
    expect(history(ada)).to_contain_text("You: bid (amount: 18; blind: yes).")

    card = until_turn_of(ada, table)["hand"][0]
    ada.card(card).click()
    expect(moves(ada)).to_have_text(["Player 1", "Player 2"])
    ada.press("Player 2")
    expect(history(ada)).to_contain_text(f"You: offered {card.lower().replace('_', ' ')} (to seat: Player 2).")


def test_a_rulesets_words_follow_the_language(visit, api):
    ada = visit().open()
    expect(ada.region("Bazaar")).to_contain_text("Bid, and offer")
    until_turn_of(ada, seat_at(api, ada, "bazaar", 2))
    ada.button("Menu").click()
    ada.sheet.get_by_label("Language").select_option("Deutsch")
    expect(ada.page.get_by_role("combobox", name="Betrag")).to_be_visible()
    ada.button("Regeln").click()
    expect(ada.sheet).to_contain_text("Biete.")


@pytest.mark.parametrize(("title", "levels"), [("Bazaar", ["Tipsy"]), ("Mau-Mau", ["Tipsy", "Steady"])])
def test_only_a_rulesets_own_bots_are_offered(visit, title, levels):
    ada = visit().open()
    ada.region(title).get_by_role("button", name="Open a table").click()
    expect(ada.sheet.get_by_label("Bot skill").get_by_role("option")).to_have_text(levels)
    ada.close_sheet()
    ada.open_table(title, "Ada")
    expect(ada.page.get_by_label("Bot skill").get_by_role("option")).to_have_text(levels)
    ada.button("Seat a bot").click()
    expect(ada.seats.filter(has_text="Resi")).to_be_visible()
    ada.open().region(title).get_by_role("button", name="Play against bots").click()
    expect(ada.cards.first).to_be_visible()


@pytest.mark.parametrize("screen", [DESKTOP, {"width": 320, "height": 568}], ids=["desktop", "small phone"])
def test_each_screen_can_be_read(visit, api, screen):
    ada = visit(screen=screen)
    inspection = Inspection(ada.page, f"packages {screen['width']}", [f"Player {number}" for number in range(1, 5)])
    table = at_mau_mau(api, ada)
    ada.card("JC").click()
    inspection.look("the choice of a suit", ada.button("Hearts"))
    ada.press("Hearts")
    inspection.look("a wish", ada.page.get_by_text("Wished suit"))
    table.play_until()
    ada.region("Result").get_by_role("button", name="Look back").click()
    inspection.look("a replay", ada.page.locator(".replay-hands"))
    until_turn_of(ada, seat_at(api, ada, "bazaar", 2))
    inspection.look("a bid", ada.button("Bid"))
    inspection.assert_no_faults()


def test_the_example_frontend_tells_args_apart(visit, api, server, elsewhere, tmp_path):
    table = api.create("mau_mau", 5, seed=SEED)
    (tmp_path / "index.html").write_text(EXAMPLE.replace("http://127.0.0.1:8000", server.url), encoding="utf-8")
    (tmp_path / "favicon.ico").touch()
    ada = visit(elsewhere)
    ada.origins.append(server.url)
    ada.open(f"#game={table.id}&token={table.tokens[0]}").press("play JC H")
    assert table.view()["mau_mau"]["wished_suit"] == "H"


def test_a_game_whose_ruleset_is_missing_says_so_and_is_not_asked_for_again(visit, api, store, tmp_path):
    table, other = api.create("mau_mau", 2), api.create()
    with Replica(tmp_path, store.url) as without:
        ada = visit(without.url).open(f"#game={other.id}&seat={other.tokens[0]}")
        ada.expect_failed_requests("409")
        expect(ada.cards.first).to_be_visible()
        save = "async (keys) => (await import('/table/state/saved-keys.js')).keep(keys)"
        ada.page.evaluate(save, {"game": table.id, "ruleset": "mau_mau", "token": table.tokens[0]})

        tables = ada.open().region("Your tables").get_by_role("listitem")
        expect(tables.filter(has_text="Mau mau")).to_contain_text("not installed here")
        expect(tables.filter(has_text="King and Peasant")).to_contain_text("with Ben and Cem")
        ada.open(f"#game={table.id}")
        expect(ada.page.get_by_role("main").get_by_role("status")).to_contain_text("not installed here")
        expect(ada.button("Try again")).to_have_count(0)

        follow = """async (id) => {
            const api = new (await import("/client.js")).Stammtisch(location.origin), heard = [];
            for await (const { problem } of api.follow({ games: [id] })) heard.push(problem);
            return [...heard, await api.game(id).follow().next().catch(({ code }) => code)];
        }"""
        assert ada.page.evaluate(follow, table.id) == ["ruleset_missing"] * 2
        ada.page.close()

        client = Stammtisch(without.url)
        assert [update["problem"] for update in client.follow(games=[table.id])] == ["ruleset_missing"]
        with pytest.raises(Problem) as refusal:
            next(client.game(table.id).follow())
        assert refusal.value.code == "ruleset_missing"
