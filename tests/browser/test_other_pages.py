from playwright.sync_api import expect

from tests.browser.guide import after_the_guides_code
from tests.support.client import KARNOEFFEL

# Runs after the guide's own code, which supplies `call` and `follow`.
USE_THE_GUIDE = """
const view = await call(`/games/${id}/view`, token);
const heard = new Promise((resolve) => follow(id, token, view.last_event_id, resolve));
await call(`/games/${id}/moves`, token, view.legal_moves[0]);
const event = await heard;
const refusal = await call(`/games/${id}/moves`, token, view.legal_moves[0]).catch((problem) => problem);

const read = (headers) => fetch(`${API}/games/${id}/view`, { headers, cache: "no-store" });
const etag = (await read({})).headers.get("ETag");
const again = await read({ "If-None-Match": etag });
return { played: view.legal_moves[0].cards, event, refusal, etag, again: again.status };
"""


def test_the_guides_code_streams_posts_and_reads_errors_from_another_origin(visit, api, server, elsewhere):
    table = api.create(KARNOEFFEL)
    author = visit(elsewhere).open()
    author.origins.append(server.url)
    author.expect_failed_requests("409")
    program = after_the_guides_code(server, USE_THE_GUIDE)

    seen = author.page.evaluate(program, [table.id, table.tokens[0]])
    assert (seen["event"]["type"], seen["event"]["cards"]) == ("played", seen["played"])
    assert seen["refusal"]["code"] == "stale_version"
    assert (seen["etag"], seen["again"]) == (table.get("/view").headers["ETag"], 304)


def test_its_keys_will_do_where_tokens_are_given_out(visit, api, server):
    table = api.create()
    program = after_the_guides_code(server, "return call(`/games/${id}/seats/0/token`, token, {});")
    replaced = visit().open().page.evaluate(program, [table.id, table.tokens[0]])
    assert api.get(f"{table.path}/view", token=replaced["token"]).json()["you"] == 0


def test_the_reference_renders(visit):
    reader = visit().open("docs")
    expect(reader.page.get_by_text("Make a move", exact=True)).to_be_visible()
