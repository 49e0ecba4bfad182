"""A check against a target given in the cell, for exercises of a teacher's own."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Array
from . import compare


def check(answer: Any, expected: ArrayLike, hint: str) -> None:
    """Print whether `answer` is right, and help if not. It never raises, so Run All goes on.

    Each entry must be right to five digits, or be correctly rounded to three or more.
    """
    with np.errstate(all="ignore"):
        print(_verdict(answer, compare.numbers(expected), hint))


def _verdict(answer: Any, expected: Array | None, hint: str) -> str:
    if answer is ... or answer is None:
        return compare.BLANK
    if expected is None:
        return "This cannot be checked: the expected value is not a number or an array."
    found = compare.numbers(answer)
    if found is None:
        return f"Not yet: give a number or an array, not a {type(answer).__name__}. {hint}"
    if found.shape != expected.shape:
        return f"Not yet: your answer has shape {found.shape}, not {expected.shape}. {hint}"
    if _matches(found, expected):
        return "Correct."
    if found.any() and _matches(found, expected, digits=2):
        return "Not yet. That is right as far as it goes; give at least three digits."
    slips = (words for words, slip in compare.USUAL.items() if _matches(found, slip(expected)))
    return " ".join(filter(None, ["Not yet.", next(slips, ""), hint]))


def _matches(found: Array, expected: Array, digits: int = 3) -> bool:
    sizes = np.abs(np.nan_to_num(expected, posinf=0, neginf=0))
    largest = sizes.max(initial=0)
    # The floor forgives rounding in an entry that should be zero, but no large entry can raise it.
    floor = min(1e-7 * largest, 1e-7) if largest else 1e-12
    right = np.isclose(found, expected, rtol=1e-5, atol=floor)

    def rounded_to(places: Any) -> Any:
        return np.isclose(found, np.round(expected * 10.0**places) / 10.0**places, 1e-12, 0)

    leading = np.floor(np.log10(sizes))
    for extra in range(3):
        right |= rounded_to(digits + extra - 1 - leading)
    # An array may also be cut at one decimal place, which leaves its small entries fewer digits.
    first = digits - 1 - leading.max(initial=-300)
    cuts = [places for places in first + np.arange(5) if places >= 2]
    return bool(right.all() or any(rounded_to(places).all() for places in cuts))
