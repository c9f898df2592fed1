"""Holds the frames of an evening's rounds to the views that its commits left."""

from collections import Counter, defaultdict

import msgspec

from stammtisch.table.access import SPECTATOR
from stammtisch.table.replies import views
from tests.support.client import refused
from tests.support.frames import all_frames, check_frames, forget_the_starts

# What the evenings must bring about within rounds that are then finished.
IN_FRAMES = {"a new seat", "a leaver", "taken over", "timed_out", "stand_in", "seat_opened", "token_replaced"}
IN_FRAMES |= {"message", "player_left", "table_changed", "trick_won"}


class Replays:
    def __init__(self, service):
        self.met, self._seen = Counter(), defaultdict(dict)
        self._commit, service.repository.commit = service.repository.commit, self._commit_and_look

    def _commit_and_look(self, game, *args, **more):
        """A bot has no token, and a stand-in's hand is hidden, so the hands are taken from the state."""
        if done := self._commit(game, *args, **more):
            view = views.view(game, SPECTATOR) | {"turn": game.state.turn, "hands": game.state.hands}
            self._seen[game.id][game.last_event_id] = msgspec.json.encode(view)
        return done

    def check(self, evening):
        """Its game and the rematches, and then the same as if an earlier release had dealt them."""
        for game_id, views_left in self._seen.items():
            table = evening.table.via(evening.table.api)
            table.id, table.path = game_id, f"/v1/games/{game_id}"
            seen = {event_id: msgspec.json.decode(view) for event_id, view in views_left.items()}
            found, log = all_frames(table), table.events()
            for round, frames in enumerate(found, 1):
                check_frames(frames, round, seen, log)
                events = [event for frame in frames for event in frame["events"]]
                self.met.update(name for event in events for name in (event["type"], *filter(event.get, event)))
                self.met["a new seat"] += len(frames[0]["hands"]) < len(frames[-1]["hands"])
                self.met["taken over"] += bool(frames[0]["taken_over"])
                self.met["a leaver"] += log[events[-1]["id"]]["type"] == "seat_opened"
            assert refused(table.get(f"/record/{len(found) + 1}/frames")) == (404, "round_not_found")
            forget_the_starts(evening.redis, table)
            assert all_frames(table) == found
        self._seen.clear()
