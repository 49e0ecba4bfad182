"""The caption under a figure's panels. Text between dollar signs is mathematics."""

import re
from functools import lru_cache
from typing import Any, Self

import matplotlib as mpl
from matplotlib.mathtext import MathTextParser
from matplotlib.text import Text

from .. import fonts
from ..locale import Message, lines, shown
from .layout import em
from .style import Ink

# Markdown's rule, which leaves prices such as "$5 or $6" as text.
_MATH = re.compile(r"(?<!\\)\$[^$\s](?:[^$\n]*[^$\s])?\$(?!\d)")
_FORMULA, _FILLER = "\ue000", "\ue001"  # private-use letters that replace a formula in wrapping


class Cited(Message):
    """A caption with a figure's number, which suits only the default picture.

    `caption` is the text for any other picture. The template may use it as a placeholder.
    """

    def __new__(cls, template: str, /, *, caption: str, **values: Any) -> Self:
        return super().__new__(cls, template, caption=caption, **values)


def citing(book: str, caption: str) -> Cited:
    """A caption that ends with the number of a figure in the book."""
    return Cited("{caption} (PRML {book})", caption=caption, book=book)


def numbered(ours: str, book: str, caption: str) -> Cited:
    """A caption that starts with our number for the figure, and the book's."""
    return Cited("Figure {ours} (PRML {book}). {caption}", caption=caption, ours=ours, book=book)


def uncited(caption: str) -> str:
    """The caption for a picture whose settings were changed."""
    return caption.values["caption"] if isinstance(caption, Cited) else caption


def add(figure: Any, text: str, ink: Ink) -> Text:
    """A new caption, on as many lines as it needs."""
    caption = figure.supxlabel("", fontsize="small", color=ink.guide)
    write(caption, text)
    return caption


def write(caption: Text, text: str) -> None:
    """Replace the text of a caption. A formula is never split between two lines."""
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if not _is_valid(match[0]):
            return match[0]
        formulas.append(match[0])
        symbols = re.sub(r"[$^_{}]", "", re.sub(r"\\[a-zA-Z]+", "x", match[0]))
        return _FORMULA + _FILLER * len(symbols)

    wrapped = _wrap(caption.figure, _MATH.sub(set_aside, shown(text)))
    if formulas:
        wrapped = re.sub(r"(?<!\\)\$", r"\\$", wrapped).replace(_FILLER, "")
        for formula in formulas:
            wrapped = wrapped.replace(_FORMULA, formula, 1)
    caption.set_text(wrapped)
    caption.set_parse_math(bool(formulas))
    fonts.add_fallback(caption)


@lru_cache(maxsize=64)
def _is_valid(formula: str) -> bool:
    try:
        MathTextParser("path").parse(formula)
    except ValueError:
        return False
    return True


def _wrap(figure: Any, text: str) -> str:
    """Break the text into lines. Chinese letters are about twice as wide as Latin ones."""
    letter = 0.45 if mpl.rcParams["font.family"][0] == "STIXGeneral" else 0.58
    if lines.has_wide_letters(text):
        # Beside a formula, the Latin letters come from the Chinese font too, and are wider.
        letter = 0.58 if _FORMULA in text else max(letter, 0.525)
    room = max(int(figure.bbox.width / figure.dpi / em("small") / letter), 8)
    return "\n".join("\n".join(lines.wrap(line, room)) for line in text.splitlines())
