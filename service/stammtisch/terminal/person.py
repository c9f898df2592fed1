"""A person plays a seat. One thread follows the game and one reads the keyboard, and this one hears both."""

import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Semaphore, Thread

from stammtisch.client import Game, Problem
from stammtisch.client.types import Update, View
from stammtisch.rules.sentences import Sentence
from stammtisch.terminal.away import check_in, is_away
from stammtisch.terminal.screen import Screen
from stammtisch.terminal.typed import move_in


class Quit(Exception):
    pass


class Person:
    def __init__(self, game: Game, screen: Screen) -> None:
        self._game, self._screen = game, screen
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._next_line = Semaphore(0)
        self._view: View | None = None
        self._asked: int | None = None  # the version whose moves are on the screen and unanswered
        self._has_moved = False  # until the stream shows it, and no line is read meanwhile
        self._older = 0  # Views from before this event were in the queue while the move was made.
        self._kept: str | None = None  # a script's line that waits for its turn
        self._missed = False  # A turn went by unanswered, so a script's next move was meant for that

    def play(self) -> None:
        """Until the game is over. Raises `Quit` if the person goes first."""
        Thread(target=self._follow, daemon=True).start()
        Thread(target=self._read, daemon=True).start()
        while not self._view or self._view["status"] != "finished":
            self._jobs.get()()
            if self._asked is not None:
                self._screen.prompt()

    def _follow(self) -> None:
        def on_connection(is_up: bool) -> None:
            self._jobs.put(partial(self._screen.connection, is_up))

        try:
            for update in self._game.follow(after=0, on_connection=on_connection):
                self._jobs.put(partial(self._hear, update))
        except Exception as error:
            self._jobs.put(partial(_throw, error))

    def _read(self) -> None:
        # Not `sys.stdin`, whose lock this thread would hold while the process exits.
        with suppress(OSError), open(0, encoding=sys.stdin.encoding, errors="replace", closefd=False) as keyboard:
            while self._next_line.acquire() and (line := keyboard.readline()):
                self._jobs.put(partial(self._entered, line.strip()))
        self._jobs.put(partial(_throw, Quit()))

    def _hear(self, update: Update) -> None:
        view, screen = update["view"], self._screen
        screen.narrate(update["events"])
        if view["last_event_id"] < self._older:
            return
        if is_away(view) and not (self._view and is_away(self._view)):
            screen.line(Sentence("You are away. Press Enter to come back."), fg="yellow")
        is_first, self._view = self._view is None, view
        if is_first:
            screen.help()
        if self._asked is not None and (not view["legal_moves"] or _took_turn(update)):
            self._asked, self._missed = None, True
            if sys.stdin.isatty():
                termios.tcflush(0, termios.TCIFLUSH)  # What is half typed was meant for that turn.
        if view["legal_moves"] and self._asked != view["version"]:
            self._asked, self._missed = view["version"], False
            screen.table(view)
        elif is_first and view["status"] != "finished":
            screen.table(view)
        if is_first or self._has_moved:
            self._has_moved = False
            self._next_line.release()
        elif self._kept is not None and self._asked is not None:
            line, self._kept = self._kept, None
            screen.prompt()
            self._entered(line)

    def _entered(self, line: str) -> None:
        self._screen.entered()
        try:
            self._obey(line)
        except Problem as problem:
            self._screen.line(problem.detail, fg="red")
        if self._kept is None and not self._has_moved:
            self._next_line.release()

    def _obey(self, line: str) -> None:
        screen, view = self._screen, self._view
        assert view
        match [word.lower().removeprefix("/") for word in line.split()[:1]] + line.split(maxsplit=1)[1:]:
            case [] if is_away(view):
                check_in(self._game, view)
            case []:
                pass
            case ["quit" | "exit" | "q"]:
                raise Quit
            case ["help" | "?"] | ["say"]:
                screen.help()
            case ["table" | "hand"]:
                screen.table(view)
            case ["say", text]:
                self._game.say(text)
            case _ if self._asked is None and is_away(view):
                self._missed = False
                check_in(self._game, view)
            case _ if self._asked is None and not self._missed and not sys.stdin.isatty():
                self._kept = line
            case _ if self._asked is None:
                self._missed = False
                screen.line(Sentence("It is not your turn."), fg="red")
            case ["hint" | "h"]:
                screen.line(Sentence("Hint: {move}.", move=screen.move(self._game.hint())))
            case _ if move := move_in(line, view, screen.name_of):
                self._older = self._game.move(move)["last_event_id"]
                self._asked, self._has_moved = None, True
                self._jobs.put(self._caught_up)
            case _:
                screen.help()

    def _caught_up(self) -> None:
        """From here on the client sees to that, and knows when a game has been set back."""
        self._older = 0


def _took_turn(update: Update) -> bool:
    """Whether a clock or a stand-in has moved for this seat."""
    own = (event for event in update["events"] if event.get("seat") == update["view"]["you"])
    return any(event.get("timed_out") or event.get("stand_in") for event in own)


def _throw(error: Exception) -> None:
    raise error
