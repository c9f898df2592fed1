"""Makes the moves that nobody sends: those of bots, and of people whose clock has run out."""

import functools
import logging
import time
from contextlib import suppress

from stammtisch.games import deleting
from stammtisch.games.due.due_turns import DueTurns
from stammtisch.games.due.schedule import Schedule
from stammtisch.games.due.searches import Searches
from stammtisch.games.storage.damage import CANNOT_OPEN
from stammtisch.games.storage.repository import GameRepository
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.due import Claim, DueWork
from stammtisch.store.pulse import Pulses
from stammtisch.store.wakeups import Wakeups
from stammtisch.table.refusal import Refusal

log = logging.getLogger(__name__)

LEASE_MS = 3000  # how long a dead worker holds up a game
RETRY_BROKEN_MS = 60_000
CLAIMS_BETWEEN_SEARCHES = 32


class Worker:
    """Any number may run. Work done twice is harmless: only one commit can follow a given state."""

    def __init__(self, repository: GameRepository, due: DueWork, wakeups: Wakeups, pulses: Pulses | None) -> None:
        self._repository = repository
        self._schedule = Schedule(due, wakeups, repository.clock)
        self._searches = Searches()
        self._turns = DueTurns(repository, self._schedule, pulses)
        self._stopping = False
        self.last_seen = time.monotonic()

    def run(self) -> None:
        self._schedule.listen()
        while not self._stopping:
            self.last_seen = time.monotonic()
            try:
                self._schedule.look()
                if not self.step():
                    self._schedule.wait()
            except StoreUnavailable:
                self._schedule.after_trouble()
                time.sleep(0.05)
        with suppress(StoreUnavailable):  # Then their leases run out.
            while search := self._searches.take():
                self._schedule.put_back(search[0], search[0].due_at)

    def stop(self) -> None:
        """Finish the move in hand, then return from `run`. Safe in a signal handler."""
        self._stopping = True

    def catch_up(self) -> None:
        """Do all that is due now, and return."""
        self._schedule.sweep()
        while self.step():
            pass

    def step(self) -> bool:
        """Serve the cheap work that is due, and then one search. False if there was nothing to do."""
        busy = False
        for _ in range(CLAIMS_BETWEEN_SEARCHES):
            if (queue := self._schedule.most_urgent()) is None:
                break
            busy = True
            if (claim := self._schedule.claim(queue, LEASE_MS)) and not self._serve(claim):
                self._searches.add(claim)
            # Bots alone never run out of work, so they get one turn for each search that a person waits for.
            if queue.kind == "unattended" and self._searches.any_for("attended"):
                break
        if search := self._searches.take():
            self._serve(*search)
        return busy or search is not None

    def _serve(self, claim: Claim, effort: float | None = None) -> bool:
        try:
            return self._turns.serve(claim, effort)
        except StoreUnavailable:
            raise
        except Exception as error:  # One broken game must not stop the rest.
            code = error.code if isinstance(error, Refusal) else None
            if code == "game_not_found":
                deleting.clear_away(self._repository, claim.game_id)
                return True
            if code not in CANNOT_OPEN:
                _log_failure_once(claim.game_id)
            self._schedule.put_back(claim, self._repository.clock() + RETRY_BROKEN_MS)
            return True


@functools.lru_cache(maxsize=10_000)
def _log_failure_once(game_id: str) -> None:
    log.exception("A game's due work failed. It is tried every minute.", extra={"facts": {"game": game_id}})
