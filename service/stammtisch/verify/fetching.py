"""Finds a game from a pasted URL, and reads it as a spectator."""

import re
from collections.abc import Mapping
from functools import cache
from typing import TypeVar, cast
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import msgspec
import urllib3

from stammtisch.rules.events import TypedEvent
from stammtisch.rules.rounds import LAST_ROUND
from stammtisch.table.events import TABLE_EVENTS
from stammtisch.verify import network, replies
from stammtisch.verify.faults import CannotVerify, Difference, shown

T = TypeVar("T")

TIMEOUT = urllib3.Timeout(connect=5, read=30)
RETRIES = urllib3.Retry(
    total=8,
    connect=1,
    read=1,
    other=0,
    status=4,
    status_forcelist=(429, 502, 503, 504),
    backoff_factor=0.5,
    raise_on_status=False,
    respect_retry_after_header=False,  # It can ask for an hour.
)
REDIRECTS = 3
LARGEST_REPLY = 64 * 2**20
_OF_THE_TABLE = [cast(type[TypedEvent], event).type for event in TABLE_EVENTS]
_ID = "[0-9a-fA-F]{32}"
_NEARBY = re.compile(r"(localhost|[\d.]+|\[[\da-fA-F:]+\]|[^.:/]+)(:\d+)?(/|#|$)")


def game_url(pasted: str) -> str:
    """From the URL of the game, of any of its routes, or of its page. Tokens and invites are left behind."""
    text = pasted.strip().strip("<>\"'")
    if "://" not in text:
        text = f"{'http' if _NEARBY.match(text) else 'https'}://{text}"
    try:
        parts = urlsplit(text)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme in ("http", "https") and parts.hostname:
        origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        if found := re.match(rf"(.*?)/+v1/games/({_ID})(?!\w)", parts.path):
            return f"{origin}{found[1]}/v1/games/{found[2].lower()}"
        if found := re.match(rf"{_ID}(?!\w)", parse_qs(parts.fragment).get("game", [""])[0]):
            return f"{origin}{parts.path.removesuffix('index.html').rstrip('/')}/v1/games/{found[0].lower()}"
    raise CannotVerify("That is not a game's URL. Give https://HOST/v1/games/ID, or the link to the game's table.")


class Source:
    def __init__(self, pasted: str) -> None:
        self.url = game_url(pasted)
        self._connections = cache(network.connections)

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

    def get(self, path: str, query: Mapping[str, str]) -> tuple[int, bytes]:
        url, proxy = f"{self.url}{path}?{urlencode(query)}".removesuffix("?"), None
        try:
            for _ in range(1 + REDIRECTS):  # Followed here, since each may lead to another proxy, or to none.
                proxy = network.proxy_for(url)
                with self._connections(proxy).request(
                    "GET",
                    url,
                    headers={"Accept": "application/json"},
                    timeout=TIMEOUT,
                    retries=RETRIES,
                    redirect=False,
                    preload_content=False,
                ) as response:
                    if not (location := response.get_redirect_location()):
                        return response.status, response.read(LARGEST_REPLY)
                url = urljoin(url, location)
            cause: object = "too many redirects"
        except (urllib3.exceptions.HTTPError, ValueError) as error:
            reason = getattr(error, "reason", None) or error
            reason = getattr(reason, "original_error", reason)  # a proxy's
            cause = reason.__cause__ or reason
        through = f" through the proxy {proxy.netloc}" if proxy else ""
        raise CannotVerify(f"Cannot reach {self.url}{through}: {cause}")

    def _read(self, path: str, reply: type[T], query: Mapping[str, str] = {}) -> T:
        status, body = self.get(path, query)
        try:
            if status == 200:
                return msgspec.json.decode(body, type=reply)
            problem = msgspec.json.decode(body, type=replies.Problem)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self._not_ours(path, error if status == 200 else f"status {status}") from None
        match problem.code:
            case "not_verifiable":
                raise CannotVerify(f"The service says: {shown(problem.detail)}")
            case "game_not_found":
                raise CannotVerify(f"There is no game at {self.url}: the id is wrong, or it expired or was deleted.")
            case "not_found":
                raise CannotVerify(f"There is no {self.url}{path}: the URL is wrong, or the service is too old.")
        raise CannotVerify(f"{self.url}{path} answered {status} {shown(problem.code)}: {shown(problem.detail)}")

    def _not_ours(self, path: str, fault: object) -> CannotVerify:
        return CannotVerify(f"{self.url}{path} did not answer as Stammtisch does ({fault}).")
