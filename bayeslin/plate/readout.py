"""The numbers that a plate shows under its picture."""

from collections.abc import Mapping
from typing import Any

from ..locale import Message, shown

# Numbers by key. The one text entry, "note", is a remark to show beside them.
Readout = Mapping[str, Any]
_GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "lambda": "λ"}


def split_readout(readout: Any) -> tuple[dict[str, float], str]:
    """The numbers and the note in what a plate's `marks` returned."""
    try:
        entries = dict(readout or {})
    except (TypeError, ValueError):
        raise TypeError(
            f"marks returned a {type(readout).__name__}; return a dict of numbers by name, "
            'such as {"slope": 0.5}, or nothing'
        ) from None
    note, numbers = entries.pop("note", None) or "", {}
    for name, value in entries.items():
        try:
            numbers[str(name)] = float(value)
        except (TypeError, ValueError):
            raise TypeError(
                f"marks returned a {type(value).__name__} as {name!r}; each entry must be one "
                'number, except for a text called "note"'
            ) from None
    return numbers, note if isinstance(note, Message) else str(note)


def equation(label: str, value: float) -> str:
    """A label and its value, rounded so that the text is the same on every machine."""
    return f"{shown(label)} = {value:.{6 if 1e4 <= abs(value) < 1e6 else 4}g}".replace("= -", "= −")


def describe(readout: Readout, labels: Mapping[str, str]) -> str:
    """A readout as one line. A key with no label is shown with spaces and Greek letters."""
    return " · ".join(
        equation(labels.get(key) or " ".join(_GREEK.get(w, w) for w in key.split("_")), value)
        for key, value in readout.items()
    )
