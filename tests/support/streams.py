"""Reads Server-Sent Events over real HTTP."""

import json

import requests

from stammtisch.store import keys
from stammtisch.table.replies.declared import OWN_FIELDS
from tests.support.contract import current
from tests.support.processes import wait_until

HEARTBEAT = "heartbeat"


class Stream:
    """Iterating gives events until the server closes cleanly. A stream that is cut raises."""

    def __init__(self, url, headers, timeout=30):
        self.response = requests.get(url, headers=headers, stream=True, timeout=timeout)
        self.frames = self._frames()

    def _frames(self):
        pending = b""
        for chunk in self.response.iter_content(None):
            *frames, pending = (pending + chunk).split(b"\n\n")
            for frame in frames:
                fields = dict(line.split(": ", 1) for line in frame.decode().split("\n"))
                if "data" in fields:
                    event = json.loads(fields["data"])
                    self._check(event, fields.get("id"))
                    yield event
                elif "" in fields:
                    yield HEARTBEAT
        assert not pending, "the stream ended inside an event"

    def _check(self, event, sent_id):
        assert sent_id == str(event["id"])

    def __iter__(self):
        return (frame for frame in self.frames if frame != HEARTBEAT)

    def through(self, last_id):
        """The events up to and including this one."""
        events = []
        for event in self:
            events.append(event)
            if event["id"] >= last_id:
                return events
        raise AssertionError(f"the stream closed before event {last_id}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()


class ViewStream(Stream):
    """Of one game or of many. Every message is held to the OpenAPI document."""

    def _check(self, message, sent_id):
        current().check_update(message)
        assert sent_id == (None if "game_id" in message else str(message["view"]["last_event_id"]))

    def next(self):
        return next(iter(self))

    def through(self, last_id):
        """The messages up to and including the one whose view has this event."""
        messages = [self.next()]
        while messages[-1]["view"]["last_event_id"] < last_id:
            messages.append(self.next())
        return messages


def messages_in(response):
    assert response.status_code == 200, response.text
    messages = [json.loads(line[6:]) for line in response.text.split("\n") if line.startswith("data: ")]
    for message in messages:
        current().check_update(message)
    return messages


def in_brief(event, ruleset):
    """An event of `…/events` as a stream of views has it. All that is left out must be blank."""
    kept = {"id", "type", "at", *OWN_FIELDS[ruleset][event["type"]], *["narration"] * bool(event["narration"])}
    left_out = event.keys() - kept - {"version", "turn", "turn_deadline"}
    assert not [name for name in left_out if event[name] is not False and event[name] not in (None, [], {})]
    return {name: event[name] for name in kept}


def hearing(service):
    """For tests that count a feed's wake-ups: one when it is subscribed, and from then on one a commit.

    A service that does not hear yet polls, and each poll counts as one too.
    """
    service.wakeups.listen(keys.roll_call_channel(0), lambda _: None)
    wait_until(lambda: service.wakeups.hearing)
    return service
