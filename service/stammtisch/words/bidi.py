"""Keeps right-to-left text from turning round the sentence that it stands in."""

import unicodedata

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_ISOLATES = ("LRI", "RLI", "FSI")
_REORDERING = frozenset(("R", "AL", "AN", "LRE", "RLE", "LRO", "RLO", "PDF", "PDI", *_ISOLATES))


def isolated(text: str) -> str:
    """The text as typed, and between invisible isolates if it could reorder its neighbours."""
    if text.isascii() or _REORDERING.isdisjoint(kinds := [unicodedata.bidirectional(char) for char in text]):
        return text
    # Its own isolates may be unpaired, and must neither close ours nor use up its end.
    depth = lowest = 0
    for kind in kinds:
        depth += (kind in _ISOLATES) - (kind == "PDI")
        lowest = min(lowest, depth)
    return _OPEN * (1 - lowest) + text + _CLOSE * (1 + depth - lowest)
