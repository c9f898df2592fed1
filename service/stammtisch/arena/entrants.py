"""From a bot's name to its function."""

import importlib
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from stammtisch import bots
from stammtisch.arena.contest import BadContest


class Entrant(NamedTuple):
    name: str
    move: Callable[[dict[str, Any], Random], Any]


def entrant(name: str, ruleset: str) -> Entrant:
    """A built-in level, or `module:function` with the module in the current folder or installed, or a file's path."""
    if name.lower() in bots.LEVELS:
        if name.lower() not in (levels := bots.levels_of(ruleset)):
            raise BadContest(f"{ruleset} has no bot called {name!r}. It has: {', '.join(levels)}.")
        return Entrant(name, partial(bots.choose, name.lower(), ruleset))
    where, _, function_name = name.rpartition(":")
    if not where or not function_name:
        raise BadContest(f"{name!r} is no bot. Give module:function, or one of {', '.join(bots.LEVELS)}.")
    module = _imported(where)
    if not callable(function := getattr(module, function_name, None)):
        raise BadContest(f"{getattr(module, '__file__', None) or where} has no function {function_name!r}.")
    return Entrant(name, lambda view, dice: function(view))


def _imported(where: str) -> object:
    folder, name = Path.cwd(), where
    if where.endswith(".py") or "/" in where:
        folder, name = (folder / where).parent, Path(where).stem
    file = folder / f"{name}.py"
    loaded = sys.modules.get(name)
    if loaded and file.is_file() and Path(getattr(loaded, "__file__", None) or "").resolve() != file.resolve():
        raise BadContest(f"{file} has the name of a module that is already in use. Rename it.")
    sys.path.insert(0, str(folder))
    try:
        return importlib.import_module(name)
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise BadContest(f"There is no module {name!r} in {folder}, and none is installed.") from None
        raise BadContest(f"{where} could not be imported.\n\n{traceback_of(error)}") from None


def traceback_of(error: BaseException) -> str:
    """Without the frames of the arena and of importing, which tell a bot's author nothing."""
    report, ours = traceback.TracebackException.from_exception(error), str(Path(__file__).parent)
    report.stack[:] = [
        frame for frame in report.stack if not frame.filename.startswith((ours, "<frozen", importlib.__file__))
    ]
    return "".join(report.format()).rstrip()
