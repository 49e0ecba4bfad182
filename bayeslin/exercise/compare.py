"""Reading whatever a student hands in, comparing it with the answer, and showing both."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..core.checks import Array

BLANK = "Not attempted yet: replace the ... above and run this cell again."
NOTHING = "Not attempted yet: the function returns nothing. Write its body, ending on `return`."

# What to say when an answer is the right one with this change made to it.
USUAL: dict[str, Callable[[Any], Any]] = {
    "The sign is wrong.": lambda right: -right,
    "It is twice too large.": lambda right: 2.0 * right,
    "It is half of what it should be.": lambda right: right / 2,
    "That is the reciprocal: a precision is one over a variance.": lambda right: 1 / right,
    "That is the square root of the answer: an sd for a variance?": lambda right: np.sqrt(right),
    "That is the square of the answer: a variance for an sd?": lambda right: right**2,
}


def numbers(value: Any) -> Array | None:
    """`value` as real numbers, or None if it is anything else."""
    try:
        array = np.asarray(value)
        real = array.dtype.kind in "biuf" or (array.dtype.kind == "O" and value is not None)
        return array.astype(float) if real else None
    except Exception:  # conversion runs the object's own code
        return None


def kind(value: Any) -> str:
    array = numbers(value)
    if array is not None and array.ndim:
        return f"an array of shape {array.shape}"
    return f"a {type(value).__name__}"


def finite(value: Any) -> bool:
    parts = map(numbers, value if isinstance(value, tuple) else [value])
    return all(part is not None and np.isfinite(part).all() for part in parts)


def agree(found: Any, wanted: Any) -> bool:
    """Equal in shape, and entry by entry to six digits. The inputs of a check are of size one."""
    return not misshapen(found, wanted) and all(
        np.allclose(a, b, rtol=1e-6, atol=1e-9) for a, b in _pairs(found, wanted)
    )


def misshapen(found: Any, wanted: Any) -> str:
    """What is wrong with the form of a result, if anything is."""
    if isinstance(wanted, tuple):
        # An array stands for several results only if its rows could be those results.
        stacked = isinstance(found, np.ndarray) and found.ndim > 0
        listed = isinstance(found, tuple | list) or (
            stacked and all(np.shape(part) == found.shape[1:] for part in wanted)
        )
        if not listed or len(found) != len(wanted):
            return f"Return {len(wanted)} things, with commas between."
    for a, b in _pairs(found, wanted):
        if a is None:
            return "Return real numbers, or arrays of them."
        if a.shape != b.shape:
            return f"Yours has shape {a.shape} where {b.shape} is wanted."
    return ""


def show(label: str, value: Any) -> str:
    if isinstance(value, tuple) and value:
        labels = [label] + [" " * len(label)] * (len(value) - 1)
        return ",\n".join(map(show, labels, value))
    array = numbers(value)
    if array is None:
        return label + kind(value)
    if not array.size:
        return f"{label}an empty array of shape {array.shape}"
    style: Any = {"float_kind": lambda number: f"{round(number, 12) + 0.0:.7g}"}
    text = np.array2string(array, 88, separator=", ", prefix=label, formatter=style, threshold=40)
    return label + text


def _pairs(found: Any, wanted: Any) -> list[tuple[Any, Any]]:
    if not isinstance(wanted, tuple):
        found, wanted = [found], [wanted]
    return list(zip(map(numbers, found), map(numbers, wanted), strict=True))
