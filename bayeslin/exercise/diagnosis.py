"""Names the likely mistake behind a wrong result, in any task.

Each hypothesis is a message and a test of one trial. A message is given only if its test holds on
every trial. Hypotheses are tried in order, the most specific first.
"""

# Each hypothesis is tested before its loop moves on, so its lambda may use the loop's variables.
# ruff: noqa: B023

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from numbers import Real
from typing import Any

import numpy as np

from .. import locale
from ..locale import N_, _, shown
from . import compare
from .cases import Case
from .trial import Trial

Run = Callable[[Case], Any]  # calls a function on a test case
Hypothesis = tuple[str, Callable[[Trial], bool]]

# The student's result is this function of the expected result.
SIMPLE_MISTAKES: dict[str, Callable[[Any], Any]] = {
    N_("Your result has the wrong sign."): np.negative,
    N_("Your result is twice the expected one."): lambda right: 2.0 * right,
    N_("Your result is half of the expected one."): lambda right: right / 2,
    N_(
        "Your result is the reciprocal of the expected one. "
        "Did you invert a fraction, or confuse a precision with a variance?"
    ): lambda right: 1 / right,
    N_(
        "Your result is the square root of the expected one. "
        "Did you give a standard deviation instead of a variance?"
    ): np.sqrt,
    N_(
        "Your result is the square of the expected one. "
        "Did you give a variance instead of a standard deviation?"
    ): np.square,
    N_("Your result is the logarithm of the expected one. Take its exponential."): np.log,
    N_("Your result is the exponential of the expected one. Return its logarithm."): np.exp,
    N_("Your result is one minus the expected one. Did you take the wrong tail?"): lambda p: 1 - p,
}
_ARRAY_MISTAKES: dict[str, Callable[[Any], Any]] = {
    N_("Your result is the transpose of the expected one."): np.transpose,
    N_(
        "Your result is the inverse of the expected matrix. "
        "Did you confuse a precision with a covariance?"
    ): np.linalg.inv,
    N_("Your entries are correct, but they are in reverse order."): lambda right: right[::-1],
    N_("You return only the first entry of the expected result."): lambda right: right[0],
    N_("You return only the last entry of the expected result."): lambda right: right[-1],
    N_("Your result lacks the first entry. Check where your loop or slice starts."): (
        lambda right: right[1:]
    ),
    N_("Your result lacks the last entry. Check where your loop or slice ends."): lambda a: a[:-1],
    N_("You return the sum of the expected entries. Return the entries themselves."): np.sum,
    N_("You return the mean of the expected entries. Return the entries themselves."): np.mean,
    N_("You return only the diagonal of the expected matrix."): np.diagonal,
}
# The expected result is this function of the student's result.
_MISSING_STEPS: dict[str, Callable[[Any], Any]] = {
    N_("Your values are correct, but your result has an extra axis of length one."): np.squeeze,
    N_("Your values are correct, but they should be in a one-dimensional array."): np.ravel,
    N_("You return a whole matrix, but only its diagonal is needed."): np.diagonal,
    N_("You return the separate terms. They still have to be summed."): np.sum,
    N_("You return the separate terms. They still have to be averaged."): np.mean,
    N_("Your result is not normalized. Divide it by its sum."): lambda found: found / found.sum(),
    N_("Your rows are not normalized. Divide each row by its sum."): (
        lambda a: a / a.sum(1)[:, None]
    ),
    N_("Your result has an extra entry at the start."): lambda found: found[1:],
    N_("Your result has an extra entry at the end."): lambda found: found[:-1],
}
# The student's result is that of the solution, with this function applied to one argument.
_ARGUMENT_MISTAKES: dict[str, Callable[[Any], Any]] = {
    N_(
        "You use the inverse of `{name}` where `{name}` belongs, or the reverse. "
        "Check whether it is a precision or a variance."
    ): (lambda a: np.linalg.inv(a) if np.ndim(a) == 2 else 1 / a),
    N_(
        "You use the square root of `{name}` where `{name}` belongs, or `{name}` where its square "
        "belongs. Check whether it is a standard deviation or a variance."
    ): np.sqrt,
    N_(
        "You use the square of `{name}` where `{name}` belongs, or `{name}` where its square root "
        "belongs. Check whether it is a standard deviation or a variance."
    ): lambda a: a**2.0,
    N_("You use `{name}` with the wrong sign."): np.negative,
    N_("Your result would be correct if `{name}` were twice as large. Check for a factor of 2."): (
        lambda a: 2 * a
    ),
    N_("Your result would be correct if `{name}` were half as large. Check for a factor of 2."): (
        lambda a: a / 2
    ),
    N_("You use `{name}` + 1 where `{name}` belongs."): lambda a: a + 1,
    N_("You use `{name}` − 1 where `{name}` belongs."): lambda a: a - 1,
    N_("You use the transpose of `{name}` where `{name}` belongs, or the reverse."): np.transpose,
    N_("You use only the diagonal of `{name}`. Its other entries matter too."): (
        lambda a: np.diag(np.diagonal(a))
    ),
}
_SWAPPED = N_("You have swapped `{first}` and `{second}`.")
_ORDER = N_("Your results are correct but in the wrong order. Return them in the order {order}.")
_ONE_WRONG = N_("Result {number} of {count} is wrong, and everything else is correct.")
_SOME_WRONG = N_("Results {numbers} are wrong, and everything else is correct.")
_TIMES = N_("Your result is the expected one multiplied by {value}.")
_DIVIDED = N_("Your result is the expected one divided by {value}.")
_SUM_FOR_MEAN = N_("Did you take a sum instead of a mean?")
_MEAN_FOR_SUM = N_("Did you take a mean instead of a sum?")
_PLUS = N_("Your result is the expected one plus {value}. Look for a missing or extra term.")
_MINUS = N_("Your result is the expected one minus {value}. Look for a missing or extra term.")
_IGNORED = N_("Your result does not depend on `{name}`, but it should.")
_COMMON_FACTOR = N_(
    "All your entries are wrong by the same factor. Check what multiplies them all."
)
_COMMON_TERM = N_("All your entries are wrong by the same amount. Check what is added to them all.")
_CORRECT_ENTRIES = {
    N_("Only the first entry of your result is wrong."): slice(1, None),
    N_("Only the last entry of your result is wrong."): slice(None, -1),
    N_("The first entry of your result is correct. Check how you get the later ones."): slice(1),
    N_("The last entry of your result is correct. Check how you get the earlier ones."): (
        slice(-1, None)
    ),
}
_ONLY_SIZE_ONE = N_(
    "Your function is correct for a single weight or point, but not for several. Check each step "
    "that is different for a matrix: products, inverses, the identity, and the axis of a sum."
)


def _first_that_holds(hypotheses: Iterator[Hypothesis], trials: Sequence[Trial]) -> str:
    """The message of the first hypothesis that explains every trial with a finite result."""
    usable = sorted((t for t in trials if compare.finite(t.returned)), key=lambda t: t.passed)
    for message, test in hypotheses:
        if all(_holds(test, t) for t in usable):
            return shown(message)
    return ""


def listed_cause(trials: Sequence[Trial], mistakes: Mapping[str, Run]) -> str:
    """The message of one of a task's own common mistakes, or "" if none explains the results."""
    failed = next(t for t in trials if not t.passed)

    def explains(mistake: Run, t: Trial) -> bool:
        result = mistake(t.arguments)
        # A listed mistake may be undefined on a case where the student's version of it is not.
        return t.same(t.returned, result) if compare.finite(result) else t is not failed

    hypotheses = ((text, partial(explains, mistake)) for text, mistake in mistakes.items())
    return _first_that_holds(hypotheses, trials)


def listed_cause_of_nan(trials: Sequence[Trial], mistakes: Mapping[str, Run]) -> str:
    """A common mistake that gives nan or inf in the same trials, and the same results elsewhere."""

    def explains(mistake: Run, t: Trial) -> bool:
        result = mistake(t.arguments)
        if compare.finite(t.returned):
            return t.same(t.returned, result)
        raised = any(isinstance(each, BaseException) for each in (result, t.returned))
        return not raised and not compare.finite(result)

    if any(compare.finite(t.returned) for t in trials):  # or there is nothing to compare
        for message, mistake in mistakes.items():
            if all(_holds(partial(explains, mistake), t) for t in trials):
                return message
    return ""


def exact_cause(trials: Sequence[Trial], solve: Run) -> str:
    """A mistake that reproduces the student's results, or "" if none is found."""
    return _first_that_holds(_exact_hypotheses(trials, solve), trials)


def partial_cause(trials: Sequence[Trial], solve: Run, answer: Run) -> str:
    """Where the mistake must be, or "" if that is not known."""
    usable = [t for t in trials if compare.finite(t.returned)]
    count = len(compare.parts(usable[0].expected))
    if count > 1 and all(len(compare.parts(t.returned)) == count for t in usable):
        wrong = [i for i in range(count) if not all(t.part(i).passed for t in usable)]
        if len(wrong) == 1:
            (i,) = wrong
            alone = [t.part(i) for t in usable], lambda case: solve(case)[i]
            cause = exact_cause(*alone) or partial_cause(*alone, lambda case: answer(case)[i])
            return locale.sentences(_(_ONE_WRONG, number=i + 1, count=count), cause)
        if 1 < len(wrong) < count:
            return _(_SOME_WRONG, numbers=locale.listed(i + 1 for i in wrong))
    return _first_that_holds(_partial_hypotheses(usable, solve, answer), usable)


def _holds(test: Callable[[Trial], bool], trial: Trial) -> bool:
    try:
        return bool(test(trial))
    except Exception:  # the hypothesis makes no sense for values of this type or shape
        return False


def _each(change: Callable[[Any], Any], result: Any) -> Any:
    """Apply `change` to a result, or to each of several."""
    if isinstance(result, tuple):
        return tuple(_each(change, part) for part in result)
    return change(compare.as_numbers(result))


def _exact_hypotheses(trials: Sequence[Trial], solve: Run) -> Iterator[Hypothesis]:
    failed = next(t for t in trials if not t.passed)
    count = len(compare.parts(failed.expected))
    for order in (
        permutations(range(count)) if 1 < count == len(compare.parts(failed.returned)) < 6 else []
    ):
        message = _(_ORDER, order=locale.listed(i + 1 for i in order))
        yield message, lambda t: t.accepts(tuple(t.returned[i] for i in order))
    for message, change in (SIMPLE_MISTAKES | _ARRAY_MISTAKES).items():
        yield message, lambda t: t.same(t.returned, _each(change, t.expected))
    for message, step in _MISSING_STEPS.items():
        yield message, lambda t: t.accepts(_each(step, t.returned))

    def solved_with(t: Trial, changed: Case) -> bool:
        return t.same(t.returned, solve(t.arguments | changed))

    for a, b in combinations(failed.arguments, 2):
        message = _(_SWAPPED, first=a, second=b)
        yield message, lambda t: solved_with(t, {a: t.arguments[b], b: t.arguments[a]})
    for message, change in _ARGUMENT_MISTAKES.items():
        for a in failed.arguments:
            yield _(message, name=a), lambda t: solved_with(t, {a: change(t.arguments[a])})
    yield from _constant_hypotheses(failed)


def _constant_hypotheses(failed: Trial) -> Iterator[Hypothesis]:
    """The result is wrong by a factor or a term. A named one is preferred to a bare number."""
    sizes = _sizes(failed.arguments)
    for message, operation, named, question in [
        (_TIMES, np.multiply, _factors, _SUM_FOR_MEAN),
        (_DIVIDED, np.divide, _factors, _MEAN_FOR_SUM),
        (_PLUS, np.add, _terms, ""),
        (_MINUS, np.subtract, _terms, ""),
    ]:
        for name, value in named(failed.arguments).items():
            if _holds(partial(_differs_by, operation, value), failed):
                text = locale.sentences(_(message, value=name), question if name in sizes else "")
                yield text, lambda t: _differs_by(operation, named(t.arguments)[name], t)
    if not compare.form_problem(failed.returned, failed.expected):
        factor, term = _ratio(failed), _difference(failed)
        times, amount = f"{factor:.5g}", f"{abs(term):.5g}"
        yield _(_TIMES, value=times), partial(_differs_by, np.multiply, factor)
        message = _PLUS if term > 0 else _MINUS
        yield _(message, value=amount), partial(_differs_by, np.add, term)


def _partial_hypotheses(trials: Sequence[Trial], solve: Run, answer: Run) -> Iterator[Hypothesis]:
    failed = next(t for t in trials if not t.passed)
    for name in failed.arguments:

        def altered(t: Trial) -> Case:
            return t.arguments | {name: _other_values(t.arguments[name])}

        def solution_changes(t: Trial) -> bool:
            return compare.finite(result := solve(altered(t))) and not t.accepts(result)

        if any(_holds(solution_changes, t) for t in trials):
            yield _(_IGNORED, name=name), lambda t: t.same(answer(altered(t)), t.returned)

    # With fewer than three entries, these patterns can appear by chance.
    if not isinstance(failed.expected, tuple) and any(_length(t) > 2 for t in trials):
        yield _COMMON_FACTOR, lambda t: _differs_by(np.multiply, _ratio(t), t)
        yield _COMMON_TERM, lambda t: _differs_by(np.add, _difference(t), t)
        for message, correct in _CORRECT_ENTRIES.items():
            yield message, lambda t: t.same(t.returned[correct], t.expected[correct])

    for size in _sizes(failed.arguments):
        if any(_sizes(t.arguments).get(size) == 1 for t in trials):
            yield (
                _ONLY_SIZE_ONE,
                lambda t: (n := _sizes(t.arguments)[size]) == 0 or t.passed == (n == 1),
            )


def _length(trial: Trial) -> int:
    return len(np.atleast_1d(trial.expected))


def _other_values(argument: Any) -> Any:
    """Values near those of `argument`. Signs are kept, and a covariance stays a covariance."""
    array = np.asarray(argument)
    if array.dtype.kind in "iu":
        return argument + 1
    for axis in np.ogrid[tuple(map(slice, array.shape))] if array.ndim else [0]:
        array = array * (0.7 + 0.25 * np.cos(axis + 1))
    return array


def _differs_by(operation: Callable[[Any, Any], Any], value: float, trial: Trial) -> bool:
    return trial.same(trial.returned, _each(lambda a: operation(a, value), trial.expected))


def _largest_entries(trial: Trial) -> tuple[Any, Any]:
    """The returned and the expected value, at the place where the expected one is largest."""
    found, expected = (
        np.concatenate([np.ravel(part) for part in compare.parts(result)]).astype(float)
        for result in (trial.returned, trial.expected)
    )
    place = np.abs(expected).argmax() if expected.size else None
    return (1.0, 1.0) if place is None else (found[place], expected[place])


def _ratio(trial: Trial) -> float:
    return np.divide(*_largest_entries(trial))


def _difference(trial: Trial) -> float:
    return np.subtract(*_largest_entries(trial))


def _sizes(case: Case) -> dict[str, Any]:
    """The lengths of a case's arrays, by the names that a student would use."""
    arrays = {name: compare.as_numbers(value) for name, value in case.items()}
    shapes = {name: array.shape for name, array in arrays.items() if array is not None}
    sizes = dict(zip("NM", shapes.get("Phi", ()), strict=False))
    for name, shape in shapes.items():
        sizes.update(zip([f"len({name})", f"{name}.shape[1]"], shape, strict=False))
    return {name: np.float64(size) for name, size in sizes.items()}


def _scalars(case: Case) -> dict[str, Any]:
    return {name: np.float64(value) for name, value in case.items() if isinstance(value, Real)}


def _factors(case: Case) -> dict[str, Any]:
    """Factors that are often missing or extra, by name."""
    named = {"π": np.pi, "2π": 2 * np.pi, "√(2π)": np.sqrt(2 * np.pi), "√2": np.sqrt(2)}
    named |= {"ln(2)": np.log(2), "ln(10)": np.log(10)}
    for name, x in (_sizes(case) | _scalars(case)).items():
        named |= {name: x, f"{name}²": x**2, f"√{name}": np.sqrt(x)}
        named |= {
            f"{name}/({name} − 1)": x / (x - 1),
            f"√({name}/({name} − 1))": np.sqrt(x / (x - 1)),
        }
    return named


def _terms(case: Case) -> dict[str, Any]:
    """Terms that are often missing or extra, by name."""
    values = _sizes(case) | _scalars(case)
    logs = {f"ln({name})": np.log(x) for name, x in ({"2π": 2 * np.pi, "2": 2} | values).items()}
    named = values | logs | {f"1/{name}": 1 / x for name, x in values.items()}
    for size, n in values.items():
        named |= {f"{size}·{name}": n * x for name, x in logs.items()}
    return named | {f"{name}/2": x / 2 for name, x in named.items()}
