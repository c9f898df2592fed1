"""Finds the rulesets that are installed, and the parts in their folders."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from stammtisch.rules import declarations
from stammtisch.rules.ruleset import Ruleset

GROUP = "stammtisch.rulesets"


class BadPackage(ImportError):
    """Its message names the package, and is all that an operator needs to see."""


class _Found(NamedTuple):
    rules: Ruleset[Any, Any]
    entry: EntryPoint
    folder: Path | None  # A ruleset that is a single file has none, and so no parts.


def _package(entry: EntryPoint) -> str:
    return f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.module


@contextmanager
def _blaming(entry: EntryPoint) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, declarations.BadDeclaration):
            why = str(error)
        else:
            frames = traceback.extract_tb(error.__traceback__)
            own = [
                each for each in frames if entry.module.partition(".")[0] in Path(each.filename).with_suffix("").parts
            ]
            why = f"{type(error).__name__}: {error}" + (f" ({own[-1].filename}, line {own[-1].lineno})" if own else "")
        raise BadPackage(
            f"The package {_package(entry)} cannot be loaded, so mend or uninstall it. Its ruleset {entry.value}: {why}"
        ) from error


def blaming(ruleset: str) -> Any:
    """A `with` in which any error is this ruleset's fault."""
    return _blaming(_entries()[ruleset].entry)


@cache
def _entries() -> dict[str, _Found]:
    found: dict[str, _Found] = {}
    for entry in entry_points(group=GROUP):
        with _blaming(entry):
            rules, paths = declarations.loaded(entry.load()), getattr(import_module(entry.module), "__path__", None)
        if other := found.get(rules.id):
            both = " and ".join(sorted(map(_package, (other.entry, entry))))
            raise BadPackage(f"Two rulesets have the id {rules.id!r}, in the packages {both}. Uninstall one of them.")
        found[rules.id] = _Found(rules, entry, Path(paths[0]) if paths else None)
    if not found:
        raise BadPackage("No ruleset is installed. Install Stammtisch with pip, again if its source has changed.")
    return dict(sorted(found.items(), key=lambda item: (not item[1].rules.is_built_in, item[1].rules.place, item[0])))


@cache
def installed() -> dict[str, Ruleset[Any, Any]]:
    return {ruleset: each.rules for ruleset, each in _entries().items()}


def folders() -> dict[str, Path]:
    return {ruleset: each.folder for ruleset, each in _entries().items() if each.folder}


def part(ruleset: str, module: str, name: str | None = None) -> Any:
    """This module in a ruleset's folder, or what it holds under this name. None if it has no such module."""
    found = _entries()[ruleset]
    with _blaming(found.entry):
        if not (found.folder and find_spec(path := f"{found.entry.module}.{module}")):
            return None
        return getattr(import_module(path), name) if name else import_module(path)
