"""What a program hands over may be NumPy's, or too deep or too long to print."""

import operator
import reprlib
from contextlib import suppress
from typing import Any

_PLAIN = frozenset((type(None), bool, int, str, list, tuple))
_SHORT = reprlib.Repr()
_SHORT.maxlevel, _SHORT.maxlist, _SHORT.maxdict, _SHORT.maxstring = 4, 12, 12, 60


def plain(value: Any) -> Any:
    """Python's own number, truth, text or list for one of another library. Anything else stays as it is."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, str):
        return str.__str__(value)  # msgspec encodes no subclass, and `str()` of an enum's member is its name.
    with suppress(TypeError):
        return value.tolist() if hasattr(value, "tolist") else operator.index(value)
    return value


def shown(value: object) -> str:
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to write out an integer of over 4,300 digits.
        return "a value too long to show"
