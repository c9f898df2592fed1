"""The app that some of the tables belong to: its flaky receiver, and what that and its listing must show."""

import json
import random
import time
from collections import Counter, defaultdict

from tests.chaos.checker import Violation
from tests.support.apps import ADMIN, CLUB, Receiver, with_webhook

DOWN_SECONDS = 4
# What the receiver does with a post, and how often.
HABITS = {"take": 80, "refuse": 8, "hang up": 4, "take, and say that it failed": 4, "take slowly": 4}


class FlakyApp:
    def __init__(self):
        self.receiver = Receiver(self._answer)
        entries = [with_webhook("club", CLUB, self.receiver), {"name": "staff", "key": ADMIN, "admin": True}]
        self.variables = {"STAMMTISCH_APPS": json.dumps(entries)}
        self._down = self._steady = False
        self._forged = 0

    def go_down(self):
        self._down = True
        time.sleep(DOWN_SECONDS)
        self._down = False

    def become_steady(self):
        self._steady = True

    def figures(self):
        posts = self.receiver.posts
        return {
            "games heard by webhook": len(self.receiver.heard()),
            "deletions heard by webhook": sum(
                log[-1]["type"] == "game_deleted" for log in self.receiver.news().values()
            ),
            "webhooks posted": len(posts),
            "webhooks posted again": len(posts) - len({post.id for post in posts}),
        }

    def violations(self, records, own, everything):
        """`own` and `everything` are the ids that the app and the admin list."""
        found = [Violation("webhook", "(any)", "its signature is wrong")] * self._forged
        alive = [record for record in records if not record.deleted]
        found += [Violation(*each) for each in check_listings(alive, own, everything)]
        logs = {record.id: record.logs.get(None, []) for record in alive if record.id in own}
        strangers = {record.id for record in alive} - set(own)
        deleted = {record.id for record in records if record.deleted}
        owned = {record.id for record in records if record.opened_by_app}
        heard = self.receiver.news()
        found += [Violation(*each) for each in check_last_events(heard, deleted & (owned | heard.keys()))]
        return found + [
            Violation(*each) for each in check_posts(self.receiver.posts, self.receiver.taken, logs, strangers)
        ]

    def _answer(self, post, _):
        try:
            post.verify()
        except Exception:
            self._forged += 1
        [habit] = ["refuse"] if self._down else ["take"] if self._steady else random.choices([*HABITS], HABITS.values())
        if habit == "take slowly":
            time.sleep(random.uniform(0, 1))
        if habit == "take, and say that it failed":
            self.receiver.taken.append(post)
            return 500
        return {"refuse": 503, "hang up": None}.get(habit, 200)


def check_listings(alive, own, everything):
    for record in alive:
        if record.opened_by_app and record.id not in own:
            yield "listing", record.id, "its app does not list it"
    for game_id in Counter(everything) - Counter(record.id for record in alive):
        yield "listing", game_id, "it is listed twice, or is gone"
    for game_id in {record.id for record in alive} - set(everything):
        yield "listing", game_id, "the admin does not list it"


def check_last_events(heard, deleted):
    for game_id in deleted:
        log = heard.get(game_id, [])
        if not log or log[-1]["type"] != "game_deleted" or log[-1]["id"] != len(log):
            yield "webhook", game_id, "its events and then its deletion were not all heard"


def check_posts(posts, taken, logs, strangers):
    bodies, heard = {}, defaultdict(list)
    for post in posts:
        if bodies.setdefault(post.id, post.body) != post.body:
            yield "webhook", post.data["game_id"], f"a retry of {post.id} differs"
    for post in {post.id: post for post in taken}.values():  # in the order of their first receipt
        heard[post.data["game_id"]] += post.data["events"]
    for game_id, log in logs.items():
        if heard[game_id] != log:
            yield "webhook", game_id, f"{len(heard[game_id])} events were heard, unlike the log's {len(log)}"
    for game_id in strangers & heard.keys():
        yield "webhook", game_id, "it is not the app's"
