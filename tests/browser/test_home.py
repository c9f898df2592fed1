"""The first screen: your own tables, the lobby, a new table and the language."""

from playwright.sync_api import expect

from tests.browser.visitor import seat_at
from tests.support.client import ok


def test_all_own_tables_come_first_with_whose_turn_it_is(visit, api):
    ada = visit()
    ada.expect_failed_requests("404")
    tables = [seat_at(api, ada) for _ in range(7)]
    oldest, others, paused, ended, deleted, *_ = tables
    oldest.play_until(lambda view: view["turn"] == 0)
    for table in (others, *tables[5:]):
        table.play_until(lambda view: view["turn"] == 1)
    paused.change(paused=True)
    ok(ended.post("/end", None, "host"))
    assert deleted.delete("", "host").status_code == 204

    ada.open()
    waiting = "Waiting for Player 1…"
    own = ada.region("Your tables")
    expect(own.locator("em")).to_have_text([waiting, waiting, "Paused", waiting, "Your turn"])
    own.get_by_text("Finished games (1)").click()
    expect(own.locator("details em")).to_have_text("Nobody won.")
    assert own.bounding_box()["y"] < ada.region("King and Peasant").bounding_box()["y"]
    own.get_by_role("listitem").filter(has_text="Your turn").get_by_role("button", name="Return").click()
    ada.wait_for_turn()
    assert ada.game_id() == oldest.id


def test_a_key_is_forgotten_only_after_asking(visit, api):
    ada = visit()
    table = api.create()
    expect(ada.open(f"#game={table.id}&seat={table.tokens[0]}").cards.first).to_be_visible()
    ada.open().button("Forget this table").click()
    expect(ada.sheet).to_contain_text("only key")
    ada.button("Not now").click()
    ada.page.reload()
    ada.button("Forget this table").click()
    ada.sheet.get_by_role("button", name="Forget this table").click()
    ada.page.reload()
    expect(ada.region("Open tables")).to_be_visible()
    expect(ada.region("Your tables")).to_have_count(0)


def test_the_lobby_has_tables_with_somebody_there_and_games_to_watch(visit, api):
    api.create(seats=[{"name": "Gone home"}, {}, {}], public=True)
    waiting = api.create(seats=[{"name": "Still here"}, {}, {}], public=True)
    playing = api.create(seats=[{"name": "Busy"}, {"name": "Ben"}, {"name": "Cem"}], public=True)
    with waiting.stream(0), playing.stream(0):
        ada = visit().open()
        expect(ada.region("Open tables")).to_contain_text("Still here")
        expect(ada.region("Open tables")).not_to_contain_text("Gone home")
        game = ada.region("Games to watch").get_by_role("listitem").filter(has_text="Busy")
        game.get_by_role("link", name="Watch").click()
    expect(ada.region("Your place")).to_contain_text("You are watching.")
    assert ada.game_id() == playing.id


def test_a_new_table_takes_a_preset_with_a_single_rule_changed_and_keeps_its_draft(visit, api):
    ada = visit().open()
    offer = ada.region("King and Peasant").get_by_role("button", name="Open a table")
    offer.click()
    ada.sheet.get_by_label("Your name").press_sequentially("Ada Lovelace")
    ada.sheet.get_by_role("radio", name="Daifugō").check()
    ada.sheet.get_by_role("combobox", name="Rounds").select_option(label="Until we stop")
    ada.sheet.get_by_role("combobox", name="Turn clock").select_option(label="30 seconds")
    decks = ada.sheet.get_by_role("spinbutton", name="Decks")
    expect(decks).to_be_hidden()
    ada.sheet.get_by_text("Change single rules").click()
    decks.fill("2")
    expect(ada.sheet.get_by_role("radio", checked=True)).to_have_count(0)
    ada.page.keyboard.press("Escape")
    offer.click()
    ada.button("Open the table").click()
    expect(ada.page.locator(".seat.yours")).to_contain_text("Ada Lovelace")

    table = ok(api.get(f"/v1/games/{ada.game_id()}"))
    presets = ok(api.get("/v1/rulesets"))["rulesets"][0]["presets"]
    daifugo = next(preset["options"] for preset in presets if preset["id"] == "daifugo")
    assert table["options"].items() >= (daifugo | {"rounds": 0, "decks": 2, "drop_in": True}).items()
    assert (table["shared_host"], table["public"], table["turn_seconds"], table["away_after"]) == (True, False, 30, 2)
    assert len(ok(api.get(f"/v1/games/{table['id']}/fairness"))["entropy"]) == 1


def test_the_browsers_language_holds_until_the_player_chooses_another(visit, api):
    table = api.create(seats=[{"name": "Ben"}, {}, {}])
    vroni = visit(locale="de-AT").open(f"#game={table.id}")
    expect(vroni.page.locator("html")).to_have_attribute("lang", "de")
    expect(vroni.page.get_by_role("group", name="Was geschehen ist")).to_contain_text("Ein Tisch")
    vroni.button("Menü").click()
    vroni.sheet.get_by_label("Sprache").select_option(label="English")
    expect(vroni.page.get_by_role("group", name="What happened")).to_contain_text("A table for King and Peasant")
    vroni.page.reload()
    expect(vroni.button("Menu")).to_be_visible()
    expect(vroni.page.locator("html")).to_have_attribute("lang", "en")
