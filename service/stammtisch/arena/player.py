"""A process that plays every nth game of a contest, until it is killed. Only here is a bot's code imported and run."""

import os
import signal
import sys
from itertools import count
from multiprocessing.connection import Connection
from threading import Thread

from msgspec import json

from stammtisch.arena.contest import BadContest, Contest
from stammtisch.arena.entrants import entrant
from stammtisch.arena.notepad import Notepad
from stammtisch.arena.playing import Foul, play


def main(contest: Contest, first: int, step: int, line: int, notepad: int) -> None:
    arena, note = Connection(line), Notepad(notepad).write
    os.set_inheritable(line, False)
    Thread(target=_end_with, args=(arena,), daemon=True).start()
    try:
        bot, opponent = entrant(contest.bot, contest.ruleset), entrant(contest.opponent, contest.ruleset)
        arena.send(None)  # The bots are imported.
        for game in count(first, step):
            arena.send(play(contest, game, contest.table(game), bot, opponent, note))
    except (BadContest, Foul) as fault:
        note(None)
        arena.send(fault)
    except ConnectionError:
        _end_with(arena)


def _end_with(arena: Connection) -> None:
    """The arena sends nothing, so there is something to read only when it has gone."""
    arena.poll(None)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(json.decode(sys.argv[1], type=Contest), *map(int, sys.argv[2:]))
