"""Two replicas, two workers and a durable Redis behind a lossy proxy, and the faults that befall them."""

import itertools
import random
import shutil
import signal
import time
from contextlib import ExitStack
from pathlib import Path

import stammtisch
from tests.chaos.crowd import ROOMY_LIMITS
from tests.chaos.store import games_in
from tests.support.lossy_proxy import LossyProxy
from tests.support.processes import RedisServer, Replica, WorkerProcess, is_gone, wait_until

LOST_COMMIT_REPLIES = 0.03
LOST_OTHER_REPLIES = 0.005
DELAYED_COMMITS = 0.1  # gives a rival time to commit first
OUTAGE_SECONDS = 2.5  # longer than the service retries by itself, so that clients have to

# For each file, its check and what takes its place.
VERSION_CHECKS = {
    # A commit still knows its own repeat, and is no longer stopped by somebody else's.
    "store/games.py": (
        "if current ~= old_stamp or if_sound('LLEN', log) ~= tonumber(old_length) then",
        "if redis.call('LINDEX', log, old_length) == ARGV[first_entry] then",
    ),
    # Or a doubled move would only show as a damaged game.
    "games/storage/repository.py": ("if stored.log_length != game.last_event_id:", "if False:"),
}


def copy_package(folder, version_check=True):
    """Returns the PYTHONPATH of the copy."""
    copy = shutil.copytree(Path(stammtisch.__file__).parent, folder / "source" / "stammtisch")
    if not version_check:
        for name, (check, no_check) in VERSION_CHECKS.items():
            source = (copy / name).read_text()
            assert source.count(check) == 1, f"{name} has changed: update VERSION_CHECKS"
            (copy / name).write_text(source.replace(check, no_check))
    return copy.parent


def _is_commit(request):
    # By its arguments, since a mutated script has another hash.
    return b"EVAL" in request[:20] and b"st:game:" in request


class Deployment:
    def __init__(self, folder, source, app):
        self._folder = folder
        self._variables = {"PYTHONPATH": source, "STAMMTISCH_HEARTBEAT_SECONDS": 5, "STAMMTISCH_LOG_LEVEL": "warning"}
        self._variables |= ROOMY_LIMITS | app.variables
        self._lost_commit_replies = LOST_COMMIT_REPLIES
        self._turns = {}
        self.faults = {
            "replicas killed": self._kill_replica,
            "web processes killed inside a replica": self._kill_web_process,
            "replicas stopped as in a rollout": self._roll_replica,
            "workers killed": self._kill_workers,
            "workers stopped as in a rollout": self._roll_worker,
            "times Redis was killed": self._kill_redis,
            "spells with every commit's reply dropped": self._drop_every_commit_reply,
            "times the subscriptions were cut": self._cut_subscriptions,
            "times the receiver was down": app.go_down,
        }

    def __enter__(self):
        with ExitStack() as stack:
            self._redis = stack.enter_context(RedisServer(self._folder, durable=True))
            self._proxy = stack.enter_context(LossyProxy(self._redis.port))
            self._proxy.lose = self._lose
            url = self._proxy.url
            self._replicas = self._workers = []
            while len({process.port for process in self._replicas + self._workers}) < 4:  # picked before any is bound
                self._replicas = [Replica(self._folder, url, "--no-worker", **self._variables) for _ in range(2)]
                self._workers = [WorkerProcess(self._folder, url, **self._variables) for _ in range(2)]
            for process in self._replicas + self._workers:
                stack.callback(process.kill)
                process.start(wait=False)
            for process in self._replicas + self._workers:
                process.wait_until_up()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    @property
    def urls(self):
        return [replica.url for replica in self._replicas]

    @property
    def replies_dropped(self):
        return self._proxy.lost

    def stored_games(self):
        return games_in(self._redis.client)

    def owes_webhooks(self):
        return bool(self._redis.client.keys("st:*:webhooks:*"))

    def _lose(self, request):
        if not _is_commit(request):
            return random.random() < LOST_OTHER_REPLIES
        if random.random() < DELAYED_COMMITS:
            time.sleep(random.uniform(0, 0.05))
        return random.random() < self._lost_commit_replies

    def _next(self, fault, processes):
        return next(self._turns.setdefault(fault, itertools.cycle(processes)))

    def _kill_replica(self):
        replica = self._next("kill", self._replicas)
        replica.kill()
        replica.start()

    def _kill_web_process(self):
        replica = self._next("web", self._replicas)
        (web,) = [member for member in replica.family() if not member.children()]
        web.send_signal(signal.SIGKILL)
        wait_until(lambda: is_gone(web))
        replica.wait_until_up()

    def _roll_replica(self):
        _roll(self._next("roll", self._replicas))

    def _kill_workers(self):
        """Both at once, so that whichever holds a claim dies with it."""
        for worker in self._workers:
            worker.kill()
        for worker in self._workers:
            worker.start()

    def _roll_worker(self):
        _roll(self._next("worker", self._workers))

    def _kill_redis(self):
        self._redis.kill()
        time.sleep(self._next("redis", (OUTAGE_SECONDS, 0)))
        self._redis.start()

    def _drop_every_commit_reply(self):
        before, self._lost_commit_replies = self.replies_dropped, 1
        time.sleep(OUTAGE_SECONDS)
        wait_until(lambda: self.replies_dropped > before, 60, "a reply to drop")
        self._lost_commit_replies = LOST_COMMIT_REPLIES

    def _cut_subscriptions(self):
        wait_until(lambda: self._redis.client.client_kill_filter(_type="pubsub"), 60, "a subscription to cut")


def _roll(process):
    status = process.stop(60)
    assert status == 0, f"SIGTERM ended {process.log_path.stem} with status {status}"
    process.start()
