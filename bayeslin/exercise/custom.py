"""A task that a lecturer defines outside the package."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np

from ..locale import _
from . import compare, replies
from .cases import Case
from .checker import Function, Result
from .trial import result_or_error

_CASES_PER_SEED = 6


def task(
    solution: Callable[..., Any],
    cases: Callable[[np.random.Generator], Mapping[str, Any]],
    hint: str = "",
) -> Function:
    """Make a task of your own, with the same checks and replies as the course's tasks.

    A student's function is called on six fixed test cases and on six that change with each
    check. Its results must be correct to six significant digits, whatever their scale.

    Parameters
    ----------
    solution : callable
        A correct function. It returns a number, an array, or a tuple of these. Its docstring and
        its source code become the worked solution.
    cases : callable
        ``cases(rng)`` draws one test case from a `numpy.random.Generator`, and returns it as a
        dict from the names of the solution's arguments to their values.
    hint : str, optional
        The hint, in Markdown.

    Returns
    -------
    Task
        It has the methods ``check(answer)``, ``hint()``, ``solution()`` and ``use()``.

    Raises
    ------
    TypeError
        If `solution` or `cases` is not a function, or `hint` is not text.
    ValueError
        If a fixed test case does not fit the solution, or the solution fails on it.

    Examples
    --------
    The maximum-likelihood noise variance is the mean squared residual (PRML eq. 3.21).

    >>> import numpy as np
    >>> from bayeslin import exercise
    >>> def noise_variance(residuals):
    ...     return np.mean(residuals**2)
    >>> task = exercise.task(noise_variance, lambda rng: {"residuals": rng.normal(size=5)})
    >>> task.check(lambda r: r @ r / len(r)).passed
    True
    >>> task.check(lambda r: np.sqrt(r @ r / len(r))).diagnosis[:51]
    'Your result is the square root of the expected one.'
    """
    for name, value in ("solution", solution), ("cases", cases):
        if not callable(value):
            raise TypeError(f"{name} has the type {type(value).__name__}; give a function")
    if not isinstance(hint, str):
        raise TypeError(f"hint has the type {type(hint).__name__}; give a string")
    made = _CustomTask(solution, hint_text=hint, draw_case=cases)
    made.cases(0)
    return made


class _BrokenTaskError(ValueError):
    """The lecturer's solution or test cases are at fault, and not the student's answer."""


@dataclass(eq=False, repr=False, kw_only=True)
class _CustomTask(Function):
    draw_case: Callable[[np.random.Generator], Mapping[str, Any]]

    def cases(self, seed: int) -> list[Case]:
        rng = np.random.default_rng(seed)
        cases = [self._draw(rng) for _number in range(_CASES_PER_SEED)]
        for case in cases:
            self._verify_solution(case)
        return cases

    def _check(self, answer: Any) -> Result:
        try:
            return super()._check(answer)
        except _BrokenTaskError as error:
            return Result(False, _(replies.BROKEN_TASK, error=error))

    def _translated(self, text: str) -> str:
        return text  # a lecturer's words may happen to be a message of the course

    def _parameters(self) -> Mapping[str, inspect.Parameter] | None:
        try:
            return inspect.signature(self.solve).parameters
        except ValueError:  # some built-in functions have no signature
            return None

    def _draw(self, rng: np.random.Generator) -> Case:
        """One test case, with its arguments in the order of the solution's."""
        try:
            case = self.draw_case(rng)
        except Exception as error:
            raise _BrokenTaskError(f"cases(rng) raised {error!r}") from error
        if not isinstance(case, Mapping):
            raise _BrokenTaskError(
                f"cases(rng) returned the type {type(case).__name__}; return one dict of arguments"
            )
        if (parameters := self._parameters()) is None:
            return dict(case)
        required = {
            name
            for name, p in parameters.items()
            if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        }
        if not required <= set(case) <= set(parameters):
            raise _BrokenTaskError(
                f"cases(rng) gave the names {list(case)}, but the solution takes "
                f"{list(parameters)}; use the solution's names as the keys"
            )
        return {name: case[name] for name in parameters if name in case}

    def _verify_solution(self, case: Case) -> None:
        result = self._call(self.solve, case)
        results = [compare.as_numbers(part) for part in compare.parts(result)]
        shown = "\n".join(compare.show(f"  {name} = ", value) for name, value in case.items())
        if isinstance(result, BaseException):
            raise _BrokenTaskError(
                f"the solution raised {result!r} on this case:\n{shown}"
            ) from result
        if not results or any(part is None or np.isnan(part).any() for part in results):
            raise _BrokenTaskError(
                "the solution must return a number, an array or a tuple of these, with no nan, "
                f"but it returned {result!r} on this case:\n{shown}"
            )
        if not self._trial(self.solve, case).passed:
            raise _BrokenTaskError(
                "the solution gives different results for the same arguments; draw all random "
                "numbers in cases(rng), and pass them as arguments"
            )

    def _call(self, function: Callable[..., Any], case: Case) -> Any:
        """Pass arguments by position where possible, so that a student may rename them."""
        if (parameters := self._parameters()) is None:
            return result_or_error(function, *case.values())
        leading = takewhile(
            lambda p: p.name in case and p.kind != p.KEYWORD_ONLY, parameters.values()
        )
        positional = [p.name for p in leading]
        named = {name: value for name, value in case.items() if name not in positional}
        return result_or_error(function, *(case[name] for name in positional), **named)

    def _absolute_tolerances(self, case: Case, expected: Any) -> tuple[float, ...]:
        """Allow for rounding error in each result, in that result's own scale.

        A result may be tiny because of its units, or because it is zero apart from rounding. To
        tell these apart, see how far it moves when the arguments change in their last digits.
        """
        sizes = np.array([_largest(part) for part in compare.parts(expected)])
        scale = max([1.0, *map(_largest, case.values())])
        rng, rounding = np.random.default_rng(0), np.zeros(len(sizes))
        for _attempt in range(3):
            moved = self._call(self.solve, {name: _jitter(a, rng) for name, a in case.items()})
            if not compare.form_problem(moved, expected):
                pairs = zip(compare.parts(moved), compare.parts(expected), strict=True)
                changes = np.array([_largest(np.subtract(a, b, dtype=float)) for a, b in pairs])
                # A larger change is a jump of the solution, as at a threshold, and not rounding.
                rounding = np.maximum(rounding, np.where(changes < 1e-9 * scale, changes, 0))
        tolerances = 1e-11 * sizes + 100 * rounding
        return tuple(np.where(tolerances > 0, tolerances, 1e-12))  # exact zeros have no scale


def _largest(value: Any) -> float:
    """The largest finite magnitude in `value`, or 0 if it has none."""
    array = compare.as_numbers(value)
    return 0.0 if array is None else np.abs(array[np.isfinite(array)]).max(initial=0)


def _jitter(value: Any, rng: np.random.Generator) -> Any:
    """Change floating-point numbers in their last digits, and leave anything else as it is."""
    floats = isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype == float)
    return value * (1 + 1e-14 * rng.standard_normal(np.shape(value))) if floats else value
