"""Every token of an evening follows it on both streams of views, which must say just what the plain reads say."""

from contextlib import ExitStack, closing, suppress

import msgspec
import pytest

from stammtisch.api.app import create_app
from stammtisch.table.access import Caller, is_player_key
from stammtisch.table.refusal import Refusal
from tests.evening.evening import Evening
from tests.evening.watch import Watch
from tests.support.client import Api
from tests.support.streams import in_brief


def as_sent(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Followers:
    def __init__(self, service, stack):
        self._service, self._stack, self._watch, self._open = service, stack, Watch(service), {}
        self.messages = self.withdrawn = 0

    def __call__(self, evening):
        self._watch(evening)
        for (game_id, token), followed in list(self._open.items()):
            if game_id != evening.table.id or not self._is_told_the_news(game_id, token, *followed):
                del self._open[game_id, token]
        for token in (None, *evening.people):
            if (evening.table.id, token) not in self._open:
                self._follow(evening.table.id, token)

    def _follow(self, game_id, token):
        streams, caller = self._service.streams, Caller.of(token, "")
        own = self._stack.enter_context(closing(streams.of_views(game_id, caller, None, lang="en")))
        many = self._stack.enter_context(closing(streams.of_games([game_id], caller, is_player_key(token), lang="en")))
        assert own.first[0]["view"] == many.first[0]["view"] == self._service.reader.view(game_id, caller)
        self._open[game_id, token] = own, many, [own.first[0]["view"]]

    def _is_told_the_news(self, game_id, token, own, many, views):
        reader, caller, role_holds = self._service.reader, Caller.of(None, ""), False
        with suppress(Refusal):
            reader.summary(game_id, Caller.of(token, ""))
            caller, role_holds = Caller.of(token, ""), True
        view, after_id = reader.view(game_id, caller), views[-1]["last_event_id"]
        events = reader.events(game_id, caller, max(after_id, view["last_event_id"] - 200), 200, lang="en")["events"]
        update = {"view": as_sent(view), "events": [in_brief(event, view["ruleset"]) for event in as_sent(events)]}
        own.follower.places[0].feed()  # as the wake-up will
        told = [as_sent([message for batch in stream.news() for message in batch]) for stream in (own, many)]
        ends_many = not role_holds and not is_player_key(token) and views[-1]["you"] is not None
        assert (own.is_over, many.is_over) == (not role_holds, ends_many)
        assert told[0] == [update] * (bool(events) and role_holds)
        assert told[1] == [update | {"game_id": game_id}] * (bool(events) and not ends_many)
        views.append(view)
        self.messages, self.withdrawn = self.messages + len(told[0]), self.withdrawn + (not role_holds)
        return role_holds


@pytest.mark.parametrize("seed", [1, 3])
def test_the_streams_of_views_keep_step_with_the_reads(make_service, redis, clock, seeded_rematches, seed):
    service = make_service(rate_limits=False, log_level="warning")
    seeded_rematches.seed(seed)
    with ExitStack() as stack:
        followers = Followers(service, stack)
        Evening(seed, Api.of_app(create_app(service)), redis, clock, service.worker(), followers).run(120)
    assert followers.messages > 100 and followers.withdrawn
