from playwright.sync_api import expect

from tests.support.client import KARNOEFFEL

READ_TWICE = """async (url) => {
    const read = (headers) => fetch(url, { headers, cache: "no-store" });
    const etag = (await read({})).headers.get("ETag");
    return [etag, (await read({ "If-None-Match": etag })).status];
}"""


def test_another_origin_can_ask_whether_a_view_has_changed(visit, api, server, elsewhere):
    table = api.create(KARNOEFFEL)
    author = visit(elsewhere).open()
    author.origins.append(server.url)
    seen = author.page.evaluate(READ_TWICE, f"{server.url}{table.path}/view")
    assert seen == [table.get("/view").headers["ETag"], 304]


def test_the_reference_renders(visit):
    reader = visit().open("docs")
    expect(reader.page.get_by_text("Make a move", exact=True)).to_be_visible()
