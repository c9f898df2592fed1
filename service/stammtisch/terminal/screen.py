"""What the terminal shows of a game, in the reader's language."""

import sys
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, cast

import click

from stammtisch.client.types import BriefEvent, LegalMove, View
from stammtisch.rules.sentences import Language, Sentence
from stammtisch.words import languages
from stammtisch.words.names import Facts
from stammtisch.words.narration import Narration, Seats
from stammtisch.words.narrator import NARRATIONS

PROMPT = "> "
WIDTH = 80


def harmless(text: str) -> str:
    """With no character that a terminal would obey, and on one line, so that nobody's talk can pass for ours."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in text)


class Screen:
    def __init__(self, lang: str, ruleset: str) -> None:
        self._language = languages.find(lang, ruleset) or Language()
        self._has_prompt = self._has_told = False

    def said(self, text: str) -> str:
        return self._language.say(text) if isinstance(text, Sentence) else text

    def line(self, text: str = "", **style: Any) -> None:
        """All output goes through here."""
        encoding = sys.stdout.encoding
        shown = harmless(self.said(text)).encode(encoding, "replace").decode(encoding)
        click.secho("\n" * self._has_prompt + shown, **style)
        self._has_prompt = False

    def prompt(self) -> None:
        if not self._has_prompt:
            click.echo(PROMPT, nl=False)
        self._has_prompt = True

    def entered(self) -> None:
        """A terminal has echoed the end of the line."""
        self._has_prompt &= not sys.stdin.isatty()

    def narrate(self, events: Sequence[BriefEvent]) -> None:
        """Of what came before the first call, only the round in play."""
        if not self._has_told:
            events = events[max((n for n, event in enumerate(events) if event["type"] == "dealt"), default=0) :]
        self._has_told = True
        for event in events:
            if narration := event.get("narration"):
                self.line(narration, fg="cyan" if event["type"] == "message" else None)

    def connection(self, is_up: bool) -> None:
        if not is_up:
            self.line(Sentence("Connection lost. Reconnecting…"), fg="yellow")

    def table(self, view: View) -> None:
        seats = Seats({seat["seat"]: seat["name"] for seat in view["seats"]}, {}, {}, {})
        self.line()
        if view["round"]:
            self.line(Sentence("Round {round}", round=view["round"]), bold=True)
        for seat in view["seats"]:
            values = {"name": seats.name(seat["seat"]), "count": seat["card_count"], "score": seat["score"]}
            row = Sentence("{name}: {count} {count:one=card|other=cards}, score {score}", **values)
            self.line(f"{'*' if seat['seat'] == view['turn'] else ' '} {self.said(row)}")
        if section := dict(view).get(view["ruleset"]):
            for sentence in NARRATIONS.get(view["ruleset"], Narration()).situation(cast(Facts, section), seats):
                self.line(sentence)
        if plays := [f"{self.said(seats.name(play['seat']))} {' '.join(play['cards'])}" for play in view["table"]]:
            self.line(f"{self.said(Sentence('On the table'))}: {', '.join(plays)}")
        if view["hand"]:
            self.line(f"{self.said(Sentence('Your hand'))}: {' '.join(view['hand'])}", bold=True)
        self._moves(view["legal_moves"])

    def move(self, move: LegalMove) -> str:
        """As it can be typed."""
        name = [] if move["type"] == "play" and move["cards"] else [self.name_of(move["type"])]
        return " ".join([*name, *move["cards"], *(f"{arg}={value}" for arg, value in move.get("args", {}).items())])

    def name_of(self, move_type: str) -> str:
        return self._language.words(move_type, {})

    def standings(self, players: Sequence[Mapping[str, Any]]) -> None:
        self.line()
        for player in players:
            self.line(f"{player['place'] or '-':>2}. {player['score']:>3}  {player['name']}", bold=player["place"] == 1)

    def welcome(self, token: str | None) -> None:
        self.line(Sentence("To come back to this seat, use --token {token}", token=token))

    def farewell(self) -> None:
        self.line(Sentence("The seat stays yours. Come back with the same token."))

    def help(self) -> None:
        self.line(Sentence("Type a move's number, or cards such as 7h 7s. Also: hint, say TEXT, table, quit."))

    def _moves(self, moves: Sequence[LegalMove]) -> None:
        cells = [f"{number:>3}) {self.move(move)}" for number, move in enumerate(moves, 1)]
        width = max(map(len, cells), default=0) + 1
        columns = max(WIDTH // width, 1)
        for first in range(0, len(cells), columns):
            self.line("".join(cell.ljust(width) for cell in cells[first : first + columns]).rstrip())
