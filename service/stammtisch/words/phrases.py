"""Something to say, in no language yet."""

from typing import Any


class Phrase:
    """A literal English template, which also names it in other languages, and its values. docs/words.md has the syntax.

    Unlike a `Sentence` it is not put into English unless somebody asks for that.
    """

    __slots__ = ("params", "template")

    def __init__(self, template: str, /, **params: Any) -> None:
        self.template = template
        self.params = params
