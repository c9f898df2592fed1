"""`stammtisch verify`, as a process of its own."""

import subprocess
import sys

from tests.support.processes import environment


def run_verify(*arguments):
    """Its exit status, its stdout and its stderr."""
    command = [sys.executable, "-m", "stammtisch", "verify", *arguments]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, done.stdout, done.stderr


def url_of(table):
    return table.api.url + table.path


def verified(table, *arguments):
    """The lines that it prints of a game that holds."""
    status, out, err = run_verify(url_of(table), *arguments)
    assert (status, err) == (0, ""), out + err
    return out.splitlines()
