"""Measuring, padding and wrapping text in which a letter may be two columns wide, as in Chinese."""

import re
import textwrap
from collections.abc import Iterator
from unicodedata import combining, east_asian_width

_OPENING, _CLOSING = "（《“‘【(", "，。；：？！、）》”’】…,.;:?!)%"
# The ranges of Chinese, Japanese and Korean letters and of full-width signs.
_WIDE = "\u2e80-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\U00020000-\U0003ffff"
# What stays on one line: a wide letter, or a word or a number, with the punctuation around it.
_UNBROKEN = re.compile(
    rf"\s*[{_OPENING}]*(?:[{_WIDE}]|[^\s{_WIDE}{_OPENING[:-1]}]+|$)[{_CLOSING}]*"
)
# A short remark in brackets, such as a unit or the number of a figure, is better not split either.
_PHRASE = re.compile(rf"\s*（[^（）]{{1,14}}）[{_CLOSING}]*|{_UNBROKEN.pattern}")


def width(text: str) -> int:
    """The number of columns that the text takes in a terminal."""
    return sum(2 if east_asian_width(c) in "WF" else not combining(c) for c in text)


def has_wide_letters(text: str) -> bool:
    """Whether the text has letters between which a line may break without a space."""
    return re.search(f"[{_WIDE}]", text) is not None


def tight_spacing(text: str) -> float:
    """The least distance between lines, in font sizes. Wide letters fill a line's whole height."""
    return 1.25 if "\n" in text and has_wide_letters(text) else 1


def padding(text: str, columns: int) -> str:
    """The spaces that make the text this wide."""
    return " " * (columns - width(text))


def wrap(text: str, columns: int) -> list[str]:
    """Lines of at most this width. None starts with closing punctuation or inside a number."""
    if not has_wide_letters(text):
        return textwrap.wrap(text, columns)
    lines = [""]
    for piece in _pieces(text.strip(), columns):
        if lines[-1] and width(lines[-1] + piece) > columns:
            # Chinese has no spaces to show where words end, so the end of a clause is safer.
            end = max(map(lines[-1].rfind, "，。；：")) + 1
            kept, moved = lines[-1][:end], lines[-1][end:]
            if (
                2 * width(kept) < columns
                or width(moved + piece) > columns
                or not moved[:1].isalnum()
            ):
                kept, moved = lines[-1], ""
            lines[-1:] = kept, (moved + piece).lstrip()
        else:
            lines[-1] += piece
    return lines


def _pieces(text: str, columns: int) -> Iterator[str]:
    """A phrase or a word is taken apart only if it is longer than a whole line."""
    for phrase in _PHRASE.findall(text):
        for word in [phrase] if width(phrase.lstrip()) <= columns else _UNBROKEN.findall(phrase):
            yield from [word] if width(word.lstrip()) <= columns else word
