"""The games as a Python library, with no Redis or HTTP. docs/library.md is its manual."""

from stammtisch.library.checks import InvalidTable
from stammtisch.library.table import Table
from stammtisch.rules.moves import IllegalMove

__all__ = ["IllegalMove", "InvalidTable", "Table"]
