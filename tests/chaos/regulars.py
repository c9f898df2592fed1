"""Takes one table through all that knows players: coming back, hand-overs, and a key that is lost."""

from dataclasses import replace

from tests.chaos.host import TURNS, Host
from tests.chaos.records import Record, SentWrite
from tests.chaos.sending import new_player_key
from tests.chaos.table import Table

GAME = {"ruleset": "karnoeffel", "options": {"rounds_to_win": 10}, "turn_seconds": 3600}


class Regulars(Host):
    """One key is the host and holds seat 0, here and at a second table."""

    def run(self, number):
        if number < 3:
            self._late_share = 1
        table, key = self._table, new_player_key()
        seats = [{"name": next(self._names), "token": key}, {"name": next(self._names)}, {"name": next(self._names)}]
        self._perhaps_repeat_late(table.create(GAME | {"seats": [*seats, {}], "host_token": key}))
        table.follow(None)
        second = Table(self._client, Record(hosted=True), self._dice)
        self._register(second)
        second.create(GAME | {"seats": [*seats, {}]})

        for rounds in (8, 9):
            self._change("changes of house rules", "options", {"rounds_to_win": rounds})
        self._repeat_late()  # while they could still change
        self._join(own_token=False)
        table.record.players = list(table.record.seats)
        for scene in self._dice.sample([self._change_settings, self._go_and_come_back, self._hand_seats_over], 3):
            scene()
            self._repeat_late()
            table.take_turns(TURNS)
        self._lose_the_key(key, second)
        for _ in range(2):
            self._replace_host_token()
        for each in (table, second):
            self._end(each)
        self._repeat_late()
        table.wait_for_streams()

    def _change(self, kind, field, value):
        changed = [field, *(f"options.{name}" for name in value)] if field == "options" else [field]
        event = {"type": "table_changed", "data": {"changed": changed, field: value or None}}
        self._write_as_seen(self._table, kind, event, "PATCH", "", self._table.host_token, {field: value})
        self._table.record.settings[field] = value or None

    def _change_settings(self):
        for title, away_after in (("Monday", 3), ("Tuesday", self._dice.choice((0, 5)))):
            self._change("new titles", "title", title)
            self._change("changes of away_after", "away_after", away_after)

    def _go_and_come_back(self):
        """Twice, so that a late repeat of either write finds something to undo."""
        token = self._table.tokens[1]
        for _ in range(2):
            self._leave(1, in_play=True)
            self._table.take_turns(TURNS)
            self._repeat_late()
            self._table.withdrawn.remove(token)
            self._come_back(1, token)

    def _come_back(self, seat, token):
        table = self._table
        event = {"type": "token_replaced", "seat": seat, "data": {"player": seat, "returning": True}}
        body = {"name": table.record.seats[seat], "invite": table.invite, "token": token}
        self._write("comings back", event, "POST", "/seats", None, body)
        self._hand_over(seat, token)

    def _hand_seats_over(self):
        table, name = self._table, next(self._names)
        self._give_away("hand-overs", 2, {"player": 2})
        self._give_away("hand-overs to a substitute", 3, {"substitute": {"name": name}}, {"name": name})
        round = self._client.read(table.path)["round"]
        while self._client.read(table.path)["round"] == round:
            table.take_turns(1)
        table.record.seats[3] = name
        table.record.players.append(name)

    def _give_away(self, kind, seat, facts, body=None):
        table = self._table
        event = {"type": "token_replaced", "seat": seat, "data": {"handed_over": True, **facts}}
        reply = self._write_as_seen(table, kind, event, "POST", f"/seats/{seat}/token", table.host_token, body)
        self._hand_over(seat, reply["token"])
        self._replace_own_token(seat)

    def _lose_the_key(self, old, second):
        """It has left this table, of which it is still the host, and has its seat at the second."""
        table, new = self._table, new_player_key()
        self._leave(0, in_play=True)
        self._repeat_late()
        sent = SentWrite("new keys", {"type": "host_token_replaced"}, marks_repeats=False)
        second.record.writes.append(
            replace(sent, kind="new keys for a seat", event={"type": "token_replaced", "seat": 0})  # the same answers
        )
        response, write = table.write(sent, "POST", "/v1/me/key", {"key": new}, old)
        assert response.ok, response.text
        self._perhaps_repeat_late(write)
        table.host_token = second.tokens[0] = new
        second.withdrawn.append(old)
        table.games_by_key = {old: [], new: [table.record.id, second.record.id]}
        self._come_back(0, new)

    def _replace_host_token(self):
        table, old = self._table, self._table.host_token
        reply = self._write("new host tokens", {"type": "host_token_replaced"}, "POST", "/host-token", old)
        table.host_token = reply["host_token"]
        if old != table.tokens[0]:  # A key keeps its seat.
            table.withdrawn.append(old)
