"""What docs/sdks.md says of hey-api's client and streams, and the example that follows a game with it."""

import pytest

from tests.contract.programs import ROOT, attempt, run
from tests.support.client import Api, ok
from tests.support.processes import Process, Replica, wait_until

pytestmark = pytest.mark.timeout(600)

# The client as it comes, but with no pause between its tries. It prints how many it made, up to five.
BARE = """
import { streamEvents } from "./build/hey-api/index.js";
const [game_id, baseUrl, after_id] = process.argv.slice(1);
let tries = 0;
const sseSleepFn = async () => { if (++tries === 5) { console.log("tried 5 times"); process.exit(); } };
const { stream } = await streamEvents({ baseUrl, path: { game_id }, query: { after_id }, sseSleepFn });
for await (const event of stream) console.log(event.id, event.type);
console.log("ended");
"""
NO_GAME = "0" * 32


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hey-api")
    run("node_modules/.bin/tsc", "--outDir", folder, cwd=ROOT / "examples/typescript")
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


def bare(*arguments):
    return ["node", "--input-type=module", "--eval", BARE, *arguments]


def lines(table):
    return "".join(f"{event['id']} {event['type']}\n" for event in table.events())


def test_the_example_outlasts_a_restart_at_which_the_bare_client_stops(built, tmp_path):
    with Replica(tmp_path) as server:
        table = Api(server.url).create(options={"rounds": 1})
        with (
            Process(tmp_path, "example", ["node", "follow.js", table.id, server.url], cwd=built) as example,
            Process(tmp_path, "bare", bare(table.id, server.url, 0), cwd=built) as plain,
        ):
            table.step()
            before = lines(table)
            wait_until(lambda: example.log == plain.log == before)
            server.stop()
            assert plain.process.wait(30) == 0
            assert plain.log == before + "ended\n"
            server.start()
            assert table.play_until()["status"] == "finished"
            assert example.process.wait(60) == 0
            assert example.log == lines(table)


def test_the_bare_client_retries_the_final_204_and_a_404(built, server):
    table = Api(server.url).create()
    last = ok(table.post("/end", who="host"))["last_event_id"]
    assert run(*bare(table.id, server.url, 0), cwd=built) == lines(table) + "ended\n"
    assert run(*bare(table.id, server.url, last), cwd=built) == "tried 5 times\n"
    assert run(*bare(NO_GAME, server.url, 0), cwd=built) == "tried 5 times\n"


def test_the_example_stops_at_a_refusal(built, server):
    done = attempt("node", "follow.js", NO_GAME, server.url, cwd=built)
    assert done.returncode == 1
    assert "game_not_found" in done.stdout
