"""Stammtisch, a card-game referee. `Table` plays its games with no server."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stammtisch.table.library import IllegalMove, InvalidTable, Table

__version__ = "2.0.0"
__all__ = ["IllegalMove", "InvalidTable", "Table"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Every process imports this package first, and gunicorn's must not have loaded the rest before gevent patches.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from stammtisch.table import library

        return getattr(library, name)
