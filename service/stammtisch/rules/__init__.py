"""The kit for a ruleset's author: a state and a move in, a new state and events out. No clock, store or HTTP."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stammtisch.rules.ruleset import Ruleset

    RULESETS: dict[str, Ruleset[Any, Any]]
else:

    def __getattr__(name: str) -> Any:
        # Found on first use, since every ruleset imports this package.
        if name != "RULESETS":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from stammtisch.rules.registry import installed

        return installed()
