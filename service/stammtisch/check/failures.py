"""What a check finds, and how it is said."""

import json
import textwrap
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct, to_builtins

from stammtisch.check.playing import Case, Step
from stammtisch.rules import Move
from stammtisch.rules.soundness import Unsound
from stammtisch.table import forms

RAISES = "The rules raise no error"
MOST_MOVES_SHOWN = 60


class Failure(Struct):
    rule: str
    detail: str
    case: Case
    can_be_shorter: bool = True
    judge: Callable[[Step, Random], None] | None = None  # None where making the move shows it


class Broken(AssertionError):
    """`failures` has one for each rule that the ruleset breaks."""

    def __init__(self, ruleset: str, failures: list[Failure]) -> None:
        super().__init__("\n\n".join(_said(ruleset, failure) for failure in failures))
        self.failures = failures


def _said(ruleset: str, failure: Failure) -> str:
    case, count = failure.case, len(failure.case.moves)
    play = [f"table = Table({json.dumps(ruleset)}, {case.players}, {case.options!r}, seed={json.dumps(case.seed)})"]
    play += [f"table.move({seat}, {posted(move)})" for seat, move in case.moves[:MOST_MOVES_SHOWN]]
    play += [f"# and {count - MOST_MOVES_SHOWN:,} more"] * (count > MOST_MOVES_SHOWN)
    length = f"{count:,} move{'s' * (count != 1)}" if count else "the deal alone"
    details = [failure.detail, f"The shortest play found ({length}):", textwrap.indent("\n".join(play), "  ")]
    return f"Broken: {failure.rule}.\n" + textwrap.indent("\n".join(details), "  ")


@contextmanager
def instead_of_errors(rule: str, who: str, but: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, (Unsound, *but)):
            raise
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if Path(frame.filename).parent != Path(__file__).parent]
        raise Unsound(rule, f"{who} raises an error.\n{''.join(report.format()).rstrip()}") from None


def posted(move: Move) -> str:
    return repr(dict(forms.as_posted(move), cards=list(move.cards)))


def difference(one: Any, other: Any) -> tuple[str, Any, Any] | None:
    """The first place at which two values differ, and what each has there."""
    return None if one == other else _difference(to_builtins(one), to_builtins(other), "")


def _difference(one: Any, other: Any, path: str) -> tuple[str, Any, Any] | None:
    if one == other:
        return None
    if isinstance(one, dict) and isinstance(other, dict):
        parts = [(one.get(name), other.get(name), f"{path}.{name}".removeprefix(".")) for name in one | other]
    elif type(one) is type(other) and isinstance(one, list | tuple) and len(one) == len(other):
        parts = [(*pair, f"{path}[{place}]") for place, pair in enumerate(zip(one, other, strict=True))]
    else:
        parts = []
    return next(filter(None, (_difference(*part) for part in parts)), (path, one, other))
