import json
import sys
from collections import Counter
from pathlib import Path

import pytest

from stammtisch.api.openapi import operations_of
from tests.contract.programs import DOCUMENT, ROOT, run
from tests.support.apps import ENTRIES
from tests.support.processes import Replica

CONFIG = Path(__file__).parent / "fuzzing/schemathesis.toml"
PLAY = "^(createGame|getView|getHint|makeMove)$"


def fuzz(server, part, *options):
    """How often each operation succeeded. Any fault that schemathesis finds fails here."""
    calls = server.folder / "calls.txt"
    calls.write_text("")
    run(
        *(Path(sys.executable).with_name("schemathesis"), "--config-file", CONFIG),
        *("run", f"{server.url}/openapi.json", *options),
        cwd=server.folder,
        SCHEMATHESIS_HOOKS="tests.contract.fuzzing.hooks",
        PYTHONPATH=ROOT,
        PYTHONHASHSEED=0,
        FUZZED_URL=server.url,
        FUZZED_PART=part,
    )
    answered = map(str.split, calls.read_text().splitlines())
    return Counter(operation_id for _, operation_id, status in answered if status.startswith("2"))


@pytest.mark.timeout(900)
def test_schemathesis_reaches_real_games_and_finds_no_fault(tmp_path):
    # With no worker, neither bots nor clocks change a game behind the fuzzer's back.
    settings = {"STAMMTISCH_RATE_LIMITS": "off", "STAMMTISCH_APPS": json.dumps(ENTRIES)}
    with Replica(tmp_path, None, "--no-worker", **settings) as server:
        everywhere = fuzz(server, "all")
        # Among all the links, few walks come to a move.
        in_play = fuzz(server, "play", "--phases", "stateful", "--include-operation-id-regex", PLAY)
    assert in_play["makeMove"] >= 10, in_play
    assert set(everywhere + in_play) == set(operations_of(json.loads(DOCUMENT.read_bytes())))
