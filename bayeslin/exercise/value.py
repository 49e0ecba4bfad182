"""Checks one value against an expected value that is written in the same cell."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import locale
from ..arrays import Array
from ..locale import _
from . import compare, replies
from .diagnosis import SIMPLE_MISTAKES


def check(answer: Any, expected: ArrayLike, hint: str) -> None:
    """Print whether a number or an array is correct, with a hint if it is not.

    Each entry must be correct to five significant digits, or be correctly rounded to three or
    more. A wrong answer raises no error, so Run All continues.

    Parameters
    ----------
    answer : array_like
        The student's answer. ``...`` and ``None`` count as not attempted.
    expected : array_like
        The correct value.
    hint : str
        A sentence to print after a wrong answer.

    Returns
    -------
    None

    Examples
    --------
    The noise precision is one over the noise variance (PRML eq. 3.8).

    >>> from bayeslin import exercise
    >>> exercise.check(1 / 0.3**2, 11.1111, "Square the standard deviation first.")
    Correct.
    >>> exercise.check(9, 11.1111, "Square the standard deviation first.")
    This is not correct yet. Square the standard deviation first.
    """
    print(_reply(answer, compare.as_numbers(expected), hint))


@np.errstate(all="ignore")
def _reply(answer: Any, expected: Array | None, hint: str) -> str:
    if answer is ... or answer is None:
        return _(replies.BLANK)
    if expected is None:
        return _(replies.BAD_EXPECTED_VALUE)
    found = compare.as_numbers(answer)
    if found is None or found.shape != expected.shape:
        return locale.sentences(replies.WRONG, compare.form_problem(answer, expected), hint)
    if _matches(found, expected):
        return _(replies.CORRECT)
    if found.any() and _matches(found, expected, digits=2):
        return locale.sentences(replies.WRONG, replies.MORE_DIGITS)
    causes = (text for text, change in SIMPLE_MISTAKES.items() if _matches(found, change(expected)))
    return locale.sentences(replies.WRONG, next(causes, ""), hint)


def _matches(found: Array, expected: Array, digits: int = 3) -> bool:
    sizes = np.abs(np.nan_to_num(expected, posinf=0, neginf=0))
    largest = sizes.max(initial=0)
    # Allow rounding error in an entry that should be zero, but never more than 1e-7.
    floor = min(1e-7 * largest, 1e-7) if largest else 1e-12
    right = np.isclose(found, expected, rtol=1e-5, atol=floor)

    def rounded_to(places: Any) -> Any:
        return np.isclose(found, np.round(expected * 10.0**places) / 10.0**places, 1e-12, 0)

    leading = np.floor(np.log10(sizes))
    for extra in range(3):
        right |= rounded_to(digits + extra - 1 - leading)
    # An array may be rounded to a fixed decimal place, so its small entries keep fewer digits.
    first = digits - 1 - leading.max(initial=-300)
    decimals = [places for places in first + np.arange(5) if places >= 2]
    return bool(right.all() or any(rounded_to(places).all() for places in decimals))
