"""Does what is due at one table: a move for a bot or for a person who makes none, or calling quick play's bots."""

from contextlib import suppress

from stammtisch import metrics
from stammtisch.games import bot_moves, deleting
from stammtisch.games.due.schedule import Schedule
from stammtisch.games.outages import fair_deadline
from stammtisch.games.storage.repository import GameRepository, Opened, due_work
from stammtisch.store import keys
from stammtisch.store.due import Claim, Queue
from stammtisch.store.pulse import Pulses
from stammtisch.table import quick_tables, turns
from stammtisch.table.game import Game
from stammtisch.table.player import PastNotRead

# Kept among a game's idempotency keys, so that an outage is made up for once: the time up to which they have been.
MADE_UP_UNTIL = "outages"
ASK_AGAIN_MS = (10, 1000)  # the least and most before the roll is checked again


class DueTurns:
    def __init__(self, repository: GameRepository, schedule: Schedule, pulses: Pulses | None) -> None:
        self._repository = repository
        self._schedule = schedule
        self._pulses = pulses

    def serve(self, claim: Claim, effort: float | None = None) -> bool:
        """False, with nothing done, if the turn takes a search and no effort is granted."""
        opened = self._repository.open(claim.game_id, None)
        game, now = opened.game, self._repository.clock()
        seat, due_at = game.state.turn, turns.due_at(game) or quick_tables.due_at(game)
        if due_at is None:
            return True
        if due_at > now:
            self._schedule.put_back(claim, due_at)
            return True
        if seat is None:
            self._stop_waiting(game.id, now)
            return True
        if effort is None and bot_moves.takes_a_search(game, seat):
            return False
        if game.seats[seat].is_automatic or self._clock_has_run_out(claim, opened, due_at, now):
            metrics.WORKER_DELAY.labels(claim.queue.kind).observe((now - due_at) / 1000)
            self._move(opened, seat, effort or 1)
        return True

    def _stop_waiting(self, game_id: str, now: int) -> None:
        """If somebody else commits first, that commit makes the work due again."""
        opened = self._repository.open(game_id, None, past=True)
        game = opened.game
        if quick_tables.waits(game):
            if self._repository.commit(game, quick_tables.call_bots(game, now), now, opened.stored.stamp):
                self._note_next(game)
        elif quick_tables.is_deserted(game):
            deleting.delete(self._repository, game_id)

    def _move(self, opened: Opened, seat: int, effort: float) -> None:
        game, version = opened.game, opened.game.version
        by = "bot" if game.seats[seat].is_automatic else "clock"
        # A seeded game must repeat, whatever the load.
        if effort < 1 and not game.seeded and bot_moves.takes_a_search(game, seat):
            metrics.HURRIED.inc()
            move = bot_moves.automatic_move(game, seat, effort)
        else:
            move = bot_moves.automatic_move(game, seat)
        # Table talk during a bot's thinking does not make it think again.
        while opened.game.version == version and (turns.due_at(opened.game) or 0) <= (now := self._repository.clock()):
            game = opened.game
            with suppress(PastNotRead):
                if self._repository.commit(game, turns.move_for(game, seat, move, now), now, opened.stored.stamp):
                    metrics.MOVES.labels(game.ruleset, by).inc()
                    self._note_next(game)
                    return
            opened = self._repository.open(game.id, None, past=True)

    def _clock_has_run_out(self, claim: Claim, opened: Opened, deadline: int, now: int) -> bool:
        """Only if the player could have moved up to the deadline. Otherwise this sees to it that they can."""
        if self._pulses is None:
            return True
        outages = self._pulses.outages(claim.queue.shard, pulse_since=deadline)
        if outages is None:
            least, most = ASK_AGAIN_MS
            self._schedule.put_back(claim, now + min(max(now - deadline, least), most))
            return False
        game = opened.game
        if not any(end > game.turn_started_at for _, end in outages):
            return True
        stored = self._repository.store.read(game.id, MADE_UP_UNTIL)
        since = max(game.turn_started_at, int(stored.uses) if stored and stored.uses.isdigit() else 0)
        later = fair_deadline(deadline, deadline - game.turn_started_at, outages, since)
        if later == deadline:
            return True
        uses = (MADE_UP_UNTIL, b"%d" % max(end for start, end in outages if start < later))
        # If somebody else commits first, that commit makes the work due again.
        if self._repository.commit(game, turns.extend_clock(game, later), now, opened.stored.stamp, uses):
            self._note_next(game)
        return False

    def _note_next(self, game: Game) -> None:
        if due := due_work(game):
            self._schedule.note(Queue(due.queue, keys.shard_of(game.id)), due.at)
