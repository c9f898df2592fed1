import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.client import ok


@pytest.mark.timeout(300)
def test_a_game_is_played_to_its_end_in_firefox(server, api):
    names = [os.environ["FIREFOX"]] if os.environ.get("FIREFOX") else ["firefox-esr", "firefox"]
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Firefox, or set FIREFOX to its path."
    script = Path(__file__).with_name("play_in_firefox.mjs")
    seen = json.loads(subprocess.check_output(["node", script, program, server.url], timeout=280))

    assert seen["browser"].startswith("firefox/") and seen["errors"] == []
    game = f"/v1/games/{seen['url'].rpartition('=')[2]}"
    [round] = ok(api.get(f"{game}/record"))["rounds"]
    assert [move["cards"][0] for move in round["moves"] if move["seat"] == 0] == seen["played"]
    winners = "You and Sepp" if 0 in ok(api.get(game))["winners"] else "Resi and Vroni"
    assert (seen["result"], seen["verdict"]) == (f"{winners} won the game!", "The deals check out.")
