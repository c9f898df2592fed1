"""Reads a game as a spectator."""

from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import urlencode

import msgspec

from stammtisch.client import Problem
from stammtisch.client.links import game_url
from stammtisch.client.transport import Transport, repeating
from stammtisch.rules.rounds import LAST_ROUND
from stammtisch.table.events import TABLE_EVENTS
from stammtisch.verify import replies
from stammtisch.verify.faults import CannotVerify, Difference, shown

T = TypeVar("T")

TIMEOUT = 30
RETRY_SECONDS = 4
_OF_THE_TABLE = [event.type for event in TABLE_EVENTS]


class Source:
    def __init__(self, pasted: str) -> None:
        try:
            self.url = game_url(pasted)
        except ValueError as fault:
            raise CannotVerify(str(fault)) from None
        self._transport = Transport(self.url)

    def fairness(self) -> replies.Fairness:
        return self._read("/fairness", replies.Fairness)

    def summary(self) -> replies.Summary:
        summary = self._read("", replies.Summary)
        if summary.id != self.url.rpartition("/")[2]:
            raise CannotVerify(f"{self.url} answered with another game.")
        return summary

    def standings(self) -> list[replies.Json]:
        return self._read("/standings", replies.Standings).players

    def record(self) -> replies.RecordPage:
        """All its pages as one."""
        record = self._read("/record", replies.RecordPage, {"limit": "50"})
        while record.next_cursor is not None:
            page = self._read("/record", replies.RecordPage, {"limit": "50", "cursor": record.next_cursor})
            record.rounds += page.rounds
            record.next_cursor = page.next_cursor
            if len(record.rounds) > LAST_ROUND or (page.next_cursor is not None and not page.rounds):
                raise CannotVerify(f"The pages of {self.url}/record never end.")
        return record

    def events(self, last_id: int) -> list[replies.ToldEvent]:
        log: list[replies.ToldEvent] = []
        while len(log) < last_id:
            page = self._read("/events", replies.EventPage, {"limit": "1000", "after_id": str(len(log))}).events
            for whole in page or [{}]:
                if whole.get("id") != len(log) + 1:
                    raise Difference(f"The events differ: event {len(log) + 1} is missing.")
                fields = {name: value for name, value in whole.items() if not replies.is_blank(value)}
                # A ruleset's events have their own `data`, in which a name may mean anything.
                data = fields.get("data", {}) if whole.get("type") in _OF_THE_TABLE else {}
                try:
                    log.append(msgspec.convert(fields | {"fields": fields, "data": data}, replies.ToldEvent))
                except msgspec.ValidationError as error:
                    raise self._not_ours("/events", error) from None
        return log

    def get(self, path: str, query: Mapping[str, str]) -> bytes:
        url = f"{self.url}{path}?{urlencode(query)}".removesuffix("?")
        return repeating(lambda: self._transport.fetch("GET", url, {}, None, TIMEOUT), RETRY_SECONDS)

    def _read(self, path: str, reply: type[T], query: Mapping[str, str] = {}) -> T:
        try:
            return msgspec.json.decode(self.get(path, query), type=reply)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self._not_ours(path, error) from None
        except Problem as raised:
            problem = raised
        if not problem.status or problem.code == "unreachable":
            raise CannotVerify(problem.detail)
        match problem.code:
            case "not_verifiable":
                raise CannotVerify(f"The service says: {shown(problem.detail)}")
            case "game_not_found":
                raise CannotVerify(f"There is no game at {self.url}: the id is wrong, or it expired or was deleted.")
            case "unexpected_reply":
                raise self._not_ours(path, f"status {problem.status}")
            case "not_found":
                raise CannotVerify(f"There is no {self.url}{path}: the URL is wrong, or the service is too old.")
        raise CannotVerify(f"{self.url}{path} answered {problem.status} {shown(problem.code)}: {shown(problem.detail)}")

    def _not_ours(self, path: str, fault: object) -> CannotVerify:
        return CannotVerify(f"{self.url}{path} did not answer as Stammtisch does ({fault}).")
