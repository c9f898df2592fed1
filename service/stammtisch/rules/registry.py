"""Finds the rulesets that are installed, and the parts in their folders."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from stammtisch.rules.ruleset import Ruleset

GROUP = "stammtisch.rulesets"


@cache
def _entries() -> list[tuple[Ruleset[Any, Any], str]]:
    """Each with the module that its entry point names."""
    found = [(entry.load()(), entry.module) for entry in entry_points(group=GROUP)]
    return sorted(found, key=lambda entry: (entry[0].place, entry[0].id))


@cache
def installed() -> dict[str, Ruleset[Any, Any]]:
    return {rules.id: rules for rules, _ in _entries()}


@cache
def _packages() -> dict[str, str]:
    """A ruleset that is a single file has no folder, and so no parts."""
    return {rules.id: module for rules, module in _entries() if hasattr(import_module(module), "__path__")}


def folders() -> dict[str, Path]:
    return {ruleset: Path(import_module(package).__path__[0]) for ruleset, package in _packages().items()}


def parts(name: str) -> dict[str, Any]:
    """By ruleset, the module of this name in its folder, if it has one. Each is loaded only by those who need it."""
    modules = {ruleset: f"{package}.{name}" for ruleset, package in _packages().items()}
    return {ruleset: import_module(module) for ruleset, module in modules.items() if find_spec(module)}
