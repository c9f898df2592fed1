"""The JavaScript client as `npm pack` gives it, installed into a fresh project."""

import json
import subprocess
from pathlib import Path

from stammtisch import __version__
from stammtisch.api.pages import TABLE

ROOT = Path(__file__).parents[2]
TSC = ROOT / "tools/page/node_modules/.bin/tsc"

# tsc fails on a mark whose next line has no error.
PROGRAM = """
import { Problem, Stammtisch } from "stammtisch-client";
import type { View } from "stammtisch-client/openapi";

const api = new Stammtisch("http://127.0.0.1:8000", { lang: "de" });
const game = await api.quickPlay({ ruleset: "karnoeffel", name: "Ada" });
for await (const { view, events } of game.follow({ after: 0 })) {
  const next: View = await game.move(view.legal_moves[0]);
  await game.say(`${next.hand[0]} ${events[0].narration}`);
  // @ts-expect-error
  view.legalMoves;
  // @ts-expect-error Only the view has it.
  events[0].version;
}
for await (const update of api.follow({ games: (await api.games()).map(({ id }) => id) })) {
  // @ts-expect-error A game that is gone has no view.
  update.view.hand;
}
// @ts-expect-error
await api.create({ ruleset: "karnoeffel", seats: [], turnSeconds: 30 });
// @ts-expect-error
await api.quickPlay({ ruleset: "skat", name: "Ada" });
// @ts-expect-error
await game.join({ nmae: "Ada" });
// @ts-expect-error
await game.move({ type: "play", cards: ["1X"] });
// @ts-expect-error
(await game.hint()).card;
// @ts-expect-error
new Problem(404).reason;
"""


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_package_is_the_served_file_with_types_that_catch_a_wrong_field(tmp_path):
    (packed,) = json.loads(run(ROOT / "clients/javascript", "npm", "pack", "--json", "--pack-destination", tmp_path))
    assert packed["version"] == __version__
    (tmp_path / "package.json").write_text('{"type": "module"}')
    run(tmp_path, "npm", "install", "--offline", "--no-audit", f"./{packed['filename']}")

    installed = tmp_path / "node_modules/stammtisch-client/dist/client.js"
    assert installed.read_bytes() == (TABLE / "client.js").read_bytes()
    (tmp_path / "load.js").write_text('console.log(Object.keys(await import("stammtisch-client")).join())')
    assert {"Problem", "Stammtisch"} <= set(run(tmp_path, "node", "load.js").strip().split(","))
    (tmp_path / "program.ts").write_text(PROGRAM)
    run(tmp_path, TSC, "program.ts", "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext")
