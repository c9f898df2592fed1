"""The conformance suite for rulesets: `stammtisch check`, and `check` for pytest. docs/extending.md is its manual."""

from typing import Any

from stammtisch.check.failures import Broken
from stammtisch.check.searching import GAMES, Search
from stammtisch.rules import RULESETS, Ruleset, declarations
from stammtisch.table import arguments
from stammtisch.words import packages

__all__ = ["Broken", "check"]


def check(ruleset: str | type[Ruleset[Any, Any]], games: int = GAMES) -> str:
    """Says what it has played, or raises `Broken`. A class that is not installed has no bots or sentences to check."""
    __tracebackhide__ = True  # for pytest
    if games < 1:
        raise ValueError("It takes at least one game.")
    if isinstance(ruleset, str):
        rules = arguments.rules_of(ruleset)
    else:
        installed = {type(each): each for each in RULESETS.values()}
        rules = installed.get(ruleset) or declarations.loaded(ruleset)
    packages.load_whole()
    search = Search(rules)
    if failures := search.run(games):
        raise Broken(rules.id, failures)
    unseen = f" They never had {' or '.join(search.unseen())}: test that yourself." if search.unseen() else ""
    return f"{rules.title} breaks no rule in {search.games:,} games of {search.moves:,} moves.{unseen}"
