"""Converts a student's result to numbers, compares it with the expected one, and formats it."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..locale import _
from . import replies

_MOST_SHOWN = 40  # a larger array is abbreviated


def as_numbers(value: Any) -> Array | None:
    """Convert `value` to an array of real numbers, or return None if that is not possible."""
    try:
        array = np.asarray(value)
        real = array.dtype.kind in "biuf" or (array.dtype.kind == "O" and value is not None)
        return array.astype(float) if real else None
    except Exception:  # the conversion runs the object's own code, which may raise anything
        return None


def parts(result: Any) -> tuple[Any, ...]:
    """A function's results as a tuple, whether it returned one or several."""
    return result if isinstance(result, tuple) else (result,)


def finite(result: Any) -> bool:
    return all(a is not None and np.isfinite(a).all() for a in map(as_numbers, parts(result)))


def agree(found: Any, expected: Any, rtol: float = 1e-6, atol: Any = 1e-9) -> bool:
    """Whether the shapes and values are equal. `atol` may hold one number for each result."""
    if form_problem(found, expected):
        return False
    pairs = _pairs(found, expected)
    limits = np.resize(atol, len(pairs))
    return all(np.allclose(*pair, rtol, limit) for pair, limit in zip(pairs, limits, strict=True))


def form_problem(found: Any, expected: Any) -> str:
    """Describe a wrong count, type or shape of results, or return "" if there is none."""
    if isinstance(expected, tuple):
        # An array counts as several results only if each of its rows has the shape of one.
        stacked = isinstance(found, np.ndarray) and found.ndim > 0
        listed = isinstance(found, tuple | list) or (
            stacked and all(np.shape(part) == found.shape[1:] for part in expected)
        )
        if not listed or len(found) != len(expected):
            return _(replies.WRONG_COUNT, count=len(expected))
        return next(filter(None, map(form_problem, found, expected)), "")
    if (array := as_numbers(found)) is None:
        return _(replies.NOT_NUMERIC, type=type(found).__name__)
    text = replies.WRONG_SHAPE if np.ndim(expected) else replies.NOT_ONE_NUMBER
    wrong = array.shape != np.shape(expected)
    return _(text, found=array.shape, expected=np.shape(expected)) if wrong else ""


def show(label: str, value: Any, zero: float = 0) -> str:
    """Format `value` after `label`. Entries up to `zero` are rounding error and show as 0."""
    if isinstance(value, tuple) and value:
        labels = [label] + [" " * len(label)] * (len(value) - 1)
        return ",\n".join(show(*pair, zero) for pair in zip(labels, value, strict=True))
    array = as_numbers(value)
    if array is None or isinstance(value, str):
        return label + (repr(value) if type(value) in (str, type(None)) else repr(type(value)))
    if not array.size:
        return f"{label}np.empty({array.shape})"
    style: Any = {"float_kind": lambda number: f"{0 if abs(number) <= zero else number:.7g}"}
    text = np.array2string(
        array, 88, separator=", ", prefix=label, formatter=style, threshold=_MOST_SHOWN
    )
    return label + text


def hidden_differences(found: Any, expected: Any, rtol: float, atol: Any) -> list[str]:
    """For each array that `show` abbreviates, a sentence about its first wrong entry."""
    lines = []
    pairs = [] if form_problem(found, expected) else _pairs(found, expected)
    for (a, b), limit in zip(pairs, atol, strict=False):
        if a.size > _MOST_SHOWN and len(wrong := np.argwhere(~np.isclose(a, b, rtol, limit))):
            values = {"found": a[*wrong[0]], "expected": b[*wrong[0]]}
            lines.append(_(replies.FIRST_DIFFERENCE, index=wrong[0].tolist(), **values))
    return lines


def _pairs(found: Any, expected: Any) -> list[tuple[Any, Any]]:
    found = found if isinstance(expected, tuple) else [found]
    return list(zip(map(as_numbers, found), map(as_numbers, parts(expected)), strict=True))
