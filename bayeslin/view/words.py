"""Putting a view's messages together in the current language, as words.js does for the scripts."""

from collections.abc import Iterable
from functools import reduce

from ..locale import Message, _, shown


def sentences(*texts: str) -> str:
    """A paragraph of the texts that are not empty."""
    said = [shown(text) for text in texts if text] or [""]
    return reduce(lambda first, second: _("{first} {second}", first=first, second=second), said)


def listed(items: Iterable[object]) -> str:
    """A list of labels or values, for use inside a sentence."""
    return _(", ").join(str(shown(item)) for item in items)


def reason(error: Exception) -> str:
    """What an error says to a reader. A program that catches it still gets the English."""
    match error.args:
        case [Message() as message]:
            return _(message)
    return str(error)
