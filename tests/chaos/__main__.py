"""Plays games through a deployment that keeps breaking, then checks them. docs/redis.md has the method."""

import argparse
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.chaos import checker, report
from tests.chaos.app import FlakyApp
from tests.chaos.crowd import Crowd
from tests.chaos.deployment import Deployment, copy_package
from tests.support.apps import ADMIN, CLUB
from tests.support.processes import wait_until

APP_SHARE = 0.5  # of the tables


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="play at least this many")
    parser.add_argument("--rounds", type=int, default=4, help="bring each kind of fault at least this often")
    parser.add_argument("--tables", type=int, default=12, help="games at a time")
    parser.add_argument("--hosts", type=int, default=6, help="further tables at a time, at which seats keep changing")
    parser.add_argument("--limit", type=int, default=900, help="fail after this many seconds")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="for the tables and fault order")
    parser.add_argument(
        "--without-version-check",
        action="store_true",
        help="run a copy that lacks it, kill nothing, and succeed only if the checker finds doubled moves",
    )
    return parser.parse_args()


def play(options, folder):
    """The figures, the violations, and what should have happened but did not."""
    dice, faults = random.Random(options.seed), Counter()
    source = copy_package(folder, version_check=not options.without_version_check)
    app, app_share = FlakyApp(), 0 if options.without_version_check else APP_SHARE
    every_write, views = options.hosts > 0, not options.without_version_check
    with (
        app.receiver,
        Deployment(folder, source, app) as deployment,
        Crowd(deployment.urls, options.tables, options.hosts, options.seed, app_share, every_write, views) as crowd,
    ):
        if options.without_version_check:
            wait_until(lambda: crowd.games_begun >= options.games, options.limit, "the games to begin")
        else:
            rounds = 0
            while rounds < options.rounds or crowd.games_begun < options.games:
                for name in dice.sample(list(deployment.faults), len(deployment.faults)):
                    crowd.wait_for_moves()
                    deployment.faults[name]()
                    faults[name] += 1
                rounds += 1
                print(f"Round {rounds} of faults is over, and {crowd.games_begun} games have begun.", flush=True)
        records = crowd.finish()
        app.become_steady()
        with suppress(AssertionError):  # What is missing is then a violation.
            wait_until(lambda: not deployment.owes_webhooks(), 120)
        listed = crowd.listed(CLUB), crowd.listed(ADMIN, "all=true")
        stored = deployment.stored_games()
    found = report.figures(records, crowd.tally)
    found.update({"Redis replies dropped": deployment.replies_dropped, **app.figures(), **faults})
    violations = checker.violations(records, stored) + app.violations(records, *listed)
    return found, violations, report.never_happened(found, deployment.faults)


def verdict(options, violations, missing):
    """Whether the run has passed, and why."""
    if options.without_version_check:
        if any(violation.kind == "doubled" for violation in violations):
            return True, "Without the version check the checker fails, as it must."
        return False, "The checker found no doubled move, although the version check was out."
    if violations:
        return False, "The checker found violations."
    if missing:
        return False, f"These never happened: {', '.join(missing)}."
    return True, "No write lost, none doubled, no game stuck, every stream and webhook complete."


def stop(number, _frame):
    # An exception, so that every process is ended on the way out.
    sys.exit("FAILED: the time limit was reached." if number == signal.SIGALRM else "Stopped.")


def main():
    options, began = arguments(), time.monotonic()
    for number in (signal.SIGALRM, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)
    signal.alarm(options.limit)
    folder = Path(tempfile.mkdtemp(prefix="stammtisch-chaos-"))
    print(f"Seed {options.seed}. Logs and data are in {folder}, and stay there if the run fails.", flush=True)
    found, violations, missing = play(options, folder)
    report.show(found, violations)
    passed, reason = verdict(options, violations, missing)
    print(f"{'Passed' if passed else 'FAILED'} in {time.monotonic() - began:.0f} s. {reason}")
    if passed:
        shutil.rmtree(folder)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
