"""What must hold after every step of an evening."""

from collections import Counter

import msgspec

from stammtisch.store import keys
from stammtisch.table.access import AppCaller, Caller
from stammtisch.table.refusal import Refusal
from stammtisch.verify import verify
from tests.evening.ledger import Ledger
from tests.evening.rebuild import NOT_REBUILT, advance, empty_table
from tests.fairness.sources import InProcess
from tests.support.client import KING_AND_PEASANT, milliseconds, of_seats, ok
from tests.support.stored import stored_game

SECRET_IN_EVENT = {"dealt": ("cards", []), "exchanged": ("exchange", None), "duel_hand_dealt": ("opponent_card", None)}
SECRET_IN_EVENT |= {"gave": ("cards", []), "tribute_paid": ("exchange", None), "vices_exchanged": ("exchange", None)}
OWNER = Caller("", "127.0.0.1", AppCaller("club", admin=False, secret=b""))


class Watch:
    """It reads past HTTP, since it reads so much."""

    def __init__(self, service):
        self._reader, self._lobby = service.reader, service.lobby
        self._game_id, self._ledger, self._verified, self._was_public = None, None, None, False

    def __call__(self, evening):
        if evening.table.id != self._game_id:
            self._begin(evening)
        stored, public = stored_game(evening.redis, evening.table), self._read("view", None)
        self._last_event_id = public["last_event_id"]
        news = self._new_events(None, len(self._log))
        self._keep_the_ledger(evening, news)
        for token in (None, *evening.people):
            try:
                view = self._read("view", token)
            except Refusal:
                del evening.people[token]
                continue
            if token and view["you"] is None:
                assert token == self._ledger.host and view == public
                assert self._new_events(token, len(self._log) - len(news)) == news
                continue
            who = f"{self._game_id} {token} {evening.people.get(token)}"
            events = self._new_events(token, self._cursors.get(who, 0)) if token else news
            if token:
                evening.seats[view["you"]] = token
                self._sees_only_their_own(view, events, public, stored["state"])
            else:
                self._scores_add_up(view, events)
                assert all(event == _blanked(event) for event in events) and view == _as_spectator(view)
            start = None if who in self._cursors else empty_table(events[0], evening.opened_as)
            rebuilt = self._rebuilt(who, start, events, view["you"])
            assert rebuilt == {name: value for name, value in view.items() if name not in NOT_REBUILT}
            self._cursors[who] = view["last_event_id"]
        assert evening.seats == self._ledger.tokens
        assert sorted(evening.seats) == [seat["seat"] for seat in public["seats"] if seat["name"] and not seat["bot"]]
        self._standings_add_up(evening, public)
        self._cards_add_up(public, stored["state"])
        self._can_go_on(evening, public, stored)
        if public["public"] or self._was_public:
            self._is_listed_rightly(public)
        self._was_public = public["public"]
        if public["status"] == "finished" and self._verified != self._game_id:
            self._record_and_winners_agree(evening.table, public)
            verify(InProcess(evening.table, evening.redis))
            self._verified = self._game_id

    def _begin(self, evening):
        game, self._game_id = evening.opened_as, evening.table.id
        self._cursors, self._views, self._log, self._points, self._deals = {}, {}, [], Counter(), [0]
        if game["previous_game_id"]:
            guests = self._ledger.guests_of_the_rematch(self._read("events", None, 0, 1)["events"][0], self._refs)
        else:
            guests = [seat for seat in game["seats"] if seat["name"]]
        self._ledger = Ledger(guests, evening.table.tokens["host"], evening.app, game["seeded"], evening.met)

    def _keep_the_ledger(self, evening, news):
        for sent in evening.sent:
            self._ledger.hear(sent)
        for event in news:
            self._ledger.follow(event)
            self._deals.append(self._ledger.last_deal)
        self._log += news

    def _read(self, what, token, *args):
        found = getattr(self._reader, what)(self._game_id, Caller.of(token, "127.0.0.1"), *args)
        return _copied(found)

    def _new_events(self, token, after_id):
        events = []
        while after_id + len(events) < self._last_event_id:
            events += self._read("events", token, after_id + len(events), 1000)["events"]
        return events

    def _rebuilt(self, who, start, events, you):
        view = self._views.setdefault(who, start)
        view["you"] = you
        for event in _copied(events):
            advance(view, event)
        return view

    def _sees_only_their_own(self, view, events, public, state):
        """And nothing of a round that was dealt before they had the seat."""
        seat = view["you"]
        knows_from = self._ledger.chairs[seat].knows_from
        for event in events:
            is_theirs = self._deals[event["id"]] >= knows_from
            assert (_blanked(event) if is_theirs else event) == self._log[event["id"] - 1]
        if self._ledger.last_deal < knows_from:
            assert view == public | {"you": seat}
            return
        assert _as_spectator(view) == public
        assert view["hand"] == state["hands"][seat]
        if (section := view[KING_AND_PEASANT]) and (duel := state["duel"]):
            others = {duel["king"]: duel["peasant_card"], duel["peasant"]: duel["king_card"]}
            assert section["duel"]["opponent_card"] == others.get(seat)

    def _standings_add_up(self, evening, view):
        ledger, owner = self._ledger, OWNER if evening.app else Caller.of(None, "127.0.0.1")
        rows, expected = self._reader.standings(self._game_id, owner)["players"], ledger.standings()
        assert [row | {"seat": None} for row in rows] == [row | {"seat": None} for row in expected]
        assert all(row["seat"] in each["seat"] for row, each in zip(rows, expected, strict=True))
        if view[KING_AND_PEASANT]:
            points = [sum(event["result"]["points"]) for event in self._log if event["type"] == "round_ended"]
            assert sum(row["score"] for row in rows) == sum(points)
        assert of_seats(view, "player") == [chair and chair.player.number for chair in ledger.chairs]
        assert of_seats(view, "handed_over") == [bool(chair and chair.handed_over) for chair in ledger.chairs]
        self._seats = {row["player"]: row["seat"] for row in rows}
        if view["status"] == "finished":
            self._refs = [seat["ref"] for seat in self._reader.summary(self._game_id, owner)["seats"] if seat["name"]]

    def _record_and_winners_agree(self, table, view):
        assert [round["players"] for round in ok(table.get("/record?limit=50"))["rounds"]] == [
            [player and {"player": player.number, "name": player.name} for player in round]
            for round in self._ledger.rounds[:50]
        ]
        [ended] = [event for event in self._log if event["type"] == "game_ended"]
        seats = {player.number: self._seats[player.number] for player in self._ledger.winners}
        assert {winner["player"]: winner["seat"] for winner in ended["data"]["players"]} == seats
        assert view["winners"] == sorted(set(seats.values()) - {None})

    def _scores_add_up(self, view, events):
        for event in events:
            if event["type"] == "dealt":
                self._dealt_in = [seat for seat, count in enumerate(event["card_counts"]) if count]
            elif event["type"] == "seat_opened":
                del self._points[event["seat"]]
            elif result := event["result"]:
                points = [result["points"][seat] for seat in self._dealt_in]
                assert sum(points) == sum(result["points"])
                assert sorted(points) == (list(range(len(points))) if result["order"] else [0, 0, 1, 1])
                self._points.update(dict(enumerate(result["points"])))
        assert of_seats(view, "score") == [self._points[seat] for seat in range(len(view["seats"]))]

    def _cards_add_up(self, view, state):
        assert of_seats(view, "card_count") == list(map(len, state["hands"]))
        if view["phase"] in ("play", "exchange"):
            cards = Counter(card for cards in (*state["hands"], *state["played"]) for card in cards)
            decks = view["options"].get("decks")
            assert sorted(cards.values()) == ([decks] * 52 if decks else [1] * 20)
            dealt_in = [bool(hand or played) for hand, played in zip(state["hands"], state["played"], strict=True)]
            assert dealt_in == [bool(seat["name"]) and not seat["sitting_out"] for seat in view["seats"]]
            assert decks in (None, 1 + (sum(dealt_in) >= 6)) and sum(dealt_in) >= 3

    def _is_listed_rightly(self, view):
        for status, has_room in (("waiting", bool(view["open_seats"])), ("playing", True)):
            games, _ = self._lobby.page(Caller.of(None, "127.0.0.1"), None, 100, status)
            belongs = view["public"] and view["status"] == status and has_room
            assert (view["id"] in [game["id"] for game in games]) == belongs

    def _can_go_on(self, evening, view, stored):
        """Somebody can move, or the service will; or else the table waits for what a person can undo."""
        if view["status"] == "waiting":
            assert view["open_seats"] or any(of_seats(view, "away"))
        shard, due = keys.shard_of(view["id"]), []
        for name in (keys.due(shard, queue) for queue in keys.QUEUES):
            due += filter(None, [evening.redis.client.zscore(name, view["id"])])
        # With nothing else to do, a worker is due to take a public table off the lists once it has expired.
        idle = [stored["expires_at"] + 1000] if view["public"] and view["status"] != "finished" else []
        all_away = bool(evening.seats) and all(view["seats"][seat]["away"] for seat in evening.seats)
        if view["status"] != "playing" or view["paused"] or all_away:
            assert (due, view["turn_deadline"]) == (idle, None)
            return
        on_turn = view["seats"][view["turn"]]
        assert evening.seats or view["ending"] or 0 not in (view["options"].get(n) for n in ("rounds", "rounds_to_win"))
        if on_turn["bot"] or on_turn["away"] or on_turn["handed_over"]:
            assert len(due) == 1 and due[0] <= evening.clock.now + view["bot_delay_ms"]
        else:
            assert self._read("view", evening.seats[view["turn"]])["legal_moves"]
            assert due == ([milliseconds(view["turn_deadline"])] if view["turn_seconds"] else idle)


def _copied(value):
    """Many times as fast as `deepcopy`."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _blanked(event):
    return event | dict([SECRET_IN_EVENT[event["type"]]]) if event["type"] in SECRET_IN_EVENT else event


def _as_spectator(view):
    view = _copied(view) | {"you": None, "hand": [], "legal_moves": []}
    if section := view[KING_AND_PEASANT]:
        section["exchange"] = None
        if section["duel"]:
            section["duel"]["opponent_card"] = None
    return view
