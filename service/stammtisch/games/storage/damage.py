"""What happens wherever a damaged game is met: a refusal, a count, and one line in the log."""

import functools
import logging

from msgspec import DecodeError

from stammtisch import metrics
from stammtisch.table.refusal import Refusal

log = logging.getLogger(__name__)

CANNOT_OPEN = ("game_damaged", "ruleset_missing")  # The game is there, and asking again will not help.
# What the code that reads stored data raises when that data is not as it was written.
UNREADABLE = (DecodeError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, OSError, RecursionError)


def damaged(game_id: str, fault: str) -> Refusal:
    metrics.DAMAGED.inc()
    _log_once(game_id, fault)
    return Refusal("game_damaged", "This game was damaged in storage and cannot be used. Please open a new table.")


def unreadable_event(game_id: str) -> Refusal:
    return damaged(game_id, "an event cannot be read")


def lost_past(game_id: str) -> Refusal:
    return damaged(game_id, "its former players are missing or have been changed")


@functools.lru_cache(maxsize=10_000)
def _log_once(game_id: str, fault: str) -> None:
    message = "A game is damaged: %s. Restore it, or remove it with `stammtisch delete %s`."
    log.error(message, fault, game_id, extra={"facts": {"game": game_id}})
