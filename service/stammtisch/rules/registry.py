"""Finds the rulesets that are installed, and the parts in their folders."""

from collections import Counter
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from stammtisch.rules.ruleset import Ruleset

GROUP = "stammtisch.rulesets"


@cache
def _entries() -> list[tuple[Ruleset[Any, Any], ModuleType]]:
    """Each with the module that its entry point names."""
    if not (found := [(entry.load()(), import_module(entry.module)) for entry in entry_points(group=GROUP)]):
        raise ImportError("No ruleset is installed. Install Stammtisch with pip, again if its source has changed.")
    if (most := Counter(rules.id for rules, _ in found).most_common(1)[0])[1] > 1:
        raise ImportError(f"Two rulesets have the id {most[0]!r}. Uninstall one of their packages.")
    return sorted(found, key=lambda entry: (entry[0].place, entry[0].id))


@cache
def installed() -> dict[str, Ruleset[Any, Any]]:
    return {rules.id: rules for rules, _ in _entries()}


def folders() -> dict[str, Path]:
    """A ruleset that is a single file has none, and so no parts."""
    return {rules.id: Path(module.__path__[0]) for rules, module in _entries() if hasattr(module, "__path__")}


def parts(name: str) -> dict[str, Any]:
    """By ruleset, the module of this name in its folder, if it has one. Each is loaded only by those who need it."""
    names = {rules.id: f"{module.__name__}.{name}" for rules, module in _entries() if rules.id in folders()}
    return {ruleset: import_module(part) for ruleset, part in names.items() if find_spec(part)}
