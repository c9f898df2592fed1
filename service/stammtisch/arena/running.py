"""Holds a contest on several processes. Games are counted in order, so the number of processes changes nothing."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from math import inf
from multiprocessing import Pipe
from tempfile import TemporaryFile
from time import monotonic

from msgspec import json

from stammtisch.arena import notepad
from stammtisch.arena.contest import BadContest, Contest
from stammtisch.arena.playing import Foul, Outcome
from stammtisch.arena.standing import Standing
from stammtisch.table.values import plain

MOVE_SECONDS = 10.0
# A module may load much, so importing it gets this long even when moves get less.
IMPORT_SECONDS = 30.0
_TICK = 0.1
_STDERR = 2


def run(
    contest: Contest,
    rounds: int,
    processes: int = 1,
    seconds: float = inf,
    move_seconds: float = MOVE_SECONDS,
    progress: Callable[[Standing], None] = lambda standing: None,
) -> Standing:
    """Plays whole deals until there are so many rounds, or time is up. Raises `BadContest` or `Foul`."""
    contest.check()
    rounds, processes, seconds, move_seconds = map(plain, (rounds, processes, seconds, move_seconds))
    if rounds < 1 or processes < 1:
        raise BadContest("The rounds and the processes must each be 1 or more.")
    standing, deadline = Standing(contest.sides), monotonic() + seconds
    processes = min(processes, rounds + contest.sides - 1)
    with ExitStack() as stack:
        players = [stack.enter_context(closing(_Player(contest, first, processes))) for first in range(processes)]
        while standing.rounds < rounds and monotonic() < deadline:
            if outcome := players[standing.games % processes].next_outcome(move_seconds):
                standing.add(outcome)
            progress(standing)
    return standing


class _Player:
    """The arena's end of a process of player.py."""

    def __init__(self, contest: Contest, first: int, step: int) -> None:
        self._line, theirs = Pipe()
        self._importing_since: float | None = monotonic()
        with theirs, TemporaryFile() as file:
            file.truncate(notepad.SIZE)
            self._notepad, shared = notepad.Notepad(file.fileno()), (theirs.fileno(), file.fileno())
            arguments = [json.encode(contest).decode(), *map(str, (first, step, *shared))]
            self._process = subprocess.Popen(
                # With -P, no file in the bot's folder can stand in for a module of ours.
                [sys.executable, "-P", "-u", "-m", "stammtisch.arena.player", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=_STDERR,  # What a bot prints stays apart from the result.
                pass_fds=shared,
                env=os.environ | {"PYTHONHASHSEED": "0"},  # A set of cards then has the same order in every process.
                start_new_session=True,  # So it can be killed along with all that its bot has started.
            )

    def next_outcome(self, move_seconds: float) -> Outcome | None:
        """None if there is none yet."""
        if self._line.poll(_TICK):
            try:
                message: Outcome | Exception | None = self._line.recv()
            except EOFError:
                raise self._death() from None
            if isinstance(message, Exception):
                raise message
            self._importing_since = None
            return message
        if self._importing_since and monotonic() - self._importing_since > (limit := max(move_seconds, IMPORT_SECONDS)):
            raise BadContest(f"The bots were not imported within {limit:g} seconds. A longer move limit allows more.")
        if self._notepad.seconds_on_turn() > move_seconds:
            self._process.send_signal(signal.SIGSTOP)
            if turn := self._notepad.turn():
                raise Foul(turn, f"made no move within {move_seconds:g} seconds.")
            self._process.send_signal(signal.SIGCONT)  # It has just moved.
        return None

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._line.close()
        self._notepad.close()

    def _death(self) -> Exception:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        if turn := self._notepad.turn():
            return Foul(turn, f"ended its process, with status {self._process.returncode}.")
        return BadContest(f"A bot's process ended outside any move, with status {self._process.returncode}.")
