"""The check at the foot of each exercise."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

__all__ = ["check"]


def check(answer: Any, expected: ArrayLike, hint: str) -> None:
    """Print whether `answer` is right, and help if not. It never raises, so Run All goes on."""
    print(_verdict(answer, np.asarray(expected, dtype=float), hint))


def _verdict(answer: Any, expected: Any, hint: str) -> str:
    if answer is ... or answer is None:
        return "Not attempted yet: replace the ... above and run this cell again."
    try:
        found = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        return f"Not yet: give a number or an array, not a {type(answer).__name__}. {hint}"
    if found.shape != expected.shape:
        return f"Not yet: your answer has shape {found.shape}, not {expected.shape}. {hint}"

    def matches(value: Any) -> bool:
        return np.allclose(value, expected, rtol=1e-5, atol=1e-7 * np.abs(expected).max())

    if matches(found):
        return "Correct."
    with np.errstate(all="ignore"):
        slips = {
            "The sign is wrong. ": -found,
            "It is twice too large. ": found / 2,
            "It is half of what it should be. ": found * 2,
            "That is the reciprocal: a precision is one over a variance. ": 1 / found,
            "That is the square root of the answer. ": found**2,
            "That is the square of the answer. ": np.sqrt(found),
        }
    return "Not yet. " + next((slip for slip, v in slips.items() if matches(v)), "") + hint
