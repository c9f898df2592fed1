"""The released commits, to be run as they were."""

import subprocess
import sys

from stammtisch.store.keys import FORMAT
from tests.support.client import Api
from tests.support.contract import Contract
from tests.support.processes import environment

FIRST, SECOND, THIRD = "06b42a5", "f3cb822", "5999a5d"  # They write format 1, formats 1 and 2, and format 3.


class Release:
    def __init__(self, folder):
        self.variables = {"PYTHONPATH": folder / "service"}
        self._document = (folder / "openapi/openapi.json").read_text(encoding="utf-8")

    def api(self, replica):
        api = Api(replica.url, Contract(self._document))
        assert api.get("/openapi.json").text == self._document, "today's code is running in its place"
        return api


def python(*arguments, **variables):
    return subprocess.check_output([sys.executable, *arguments], env=environment(**variables), timeout=120)


def start_together(stack, *processes):
    for process in processes:
        stack.callback(process.kill)
        process.start(wait=False)
    return [process.wait_until_up() for process in processes]


def old_indexes(*clients):
    """Whatever is left in the queues and lists that do not have today's format in their names."""
    names = [name.decode() for client in clients for name in client.keys("st:{*")]
    kinds = ("due", "lobby", "watchable", "webhooks")
    return [name for name in names if name.split(":")[2] in kinds and str(FORMAT) not in name.split(":")[3:]]
