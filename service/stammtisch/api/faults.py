"""What our libraries say is wrong with a request, as sentences that can be translated."""

import re

from stammtisch.rules.sentences import Sentence

# marshmallow hands over only the finished text, so its values are read back out of that.
WITH_VALUES = (
    "Must be greater than or equal to {least} and less than or equal to {most}.",
    "Must be greater than or equal to {least}.",
    "Must be less than or equal to {most}.",
    "Length must be between {least} and {most}.",
    "Length must be {length}.",
    "Shorter than minimum length {least}.",
    "Longer than maximum length {most}.",
    "Must be one of: {choices}.",
    "Must be 1 to {most} characters long.",  # our text in its `Length`
)
_PATTERNS = {re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", re.escape(text))): text for text in WITH_VALUES}


def as_sentence(message: str) -> Sentence:
    if isinstance(message, Sentence):
        return message
    for pattern, template in _PATTERNS.items():
        if found := pattern.fullmatch(message):
            return Sentence(template, **{name: _value(name, text) for name, text in found.groupdict().items()})
    return Sentence(message)


def _value(name: str, text: str) -> object:
    return text.split(", ") if name == "choices" else int(text) if text.isdecimal() else text
