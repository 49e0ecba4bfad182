"""The two kinds of task, a number and a function, and how an answer to each is checked."""

import contextlib
import inspect
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial, wraps
from typing import Any

import numpy as np

from .. import locale
from ..locale import _
from ..notebook_text import translate_code
from . import code_diagnosis, compare, diagnosis, replies, source
from .cases import ANY_SIZE, Case, Generators, make_cases
from .trial import Trial, experiment, result_or_error


class Markdown(str):
    """Text that a notebook renders as Markdown and a terminal prints without quotes."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Result:
    """The outcome of a check. A notebook shows `reply`, and `diagnosis` is its likely cause."""

    passed: bool
    reply: str
    diagnosis: str = ""
    attempted: bool = True
    reply_on_page: str = ""  # for the web book, if `reply` tells how to work a notebook

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.reply

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, str], dict[str, Any]]:
        # The web book reads this metadata to hide the replies of tasks that are still blank.
        return {"text/plain": self.reply}, {"bayeslin": {"attempted": self.attempted}}


def _wrong(cause: str, *details: str) -> Result:
    return Result(False, "\n".join([locale.sentences(replies.WRONG, cause), *details]), cause)


@dataclass(eq=False, repr=False)
class Task:
    """An exercise with a check, a hint and a worked solution.

    Attributes
    ----------
    solve : callable
        The reference solution. Its docstring is the explanation that `solution` shows.
    hint_text : str
        The hint, in Markdown.
    book : str or None
        The number of the PRML exercise that the task is based on, such as ``"3.7"``.
    common_mistakes : mapping
        For each message, a function that computes the wrong result which gets that message.
    passed : bool
        Whether the latest check passed.
    """

    solve: Callable[..., Any]
    _: KW_ONLY
    hint_text: str
    book: str | None = None
    common_mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    passed: bool = field(default=False, init=False)

    @property
    def name(self) -> str:
        return getattr(self.solve, "__name__", "solution").replace("_", "-")

    @property
    def reference(self) -> Any:
        """An answer that passes."""
        return self.solve

    @property
    def translated_hint(self) -> str:
        """The hint in the current language, with no label before it; empty if there is none."""
        return self._translated(self.hint_text)

    @property
    def translated_solution(self) -> str:
        """The worked solution in the current language, with no label before it."""
        return "\n\n".join(self._worked_solution()).strip()

    def __repr__(self) -> str:
        return f"<Task {self.name}>"

    def check(self, answer: Any) -> Result:
        """Check an answer. A wrong answer raises no error, so Run All continues.

        Parameters
        ----------
        answer : callable or float
            The function or the number that the task asks for.

        Returns
        -------
        Result
            Its attribute `passed` is True or False, and a notebook shows its `reply`.

        Examples
        --------
        >>> from bayeslin import exercise
        >>> exercise.tasks()["mean-noise-variance"].check(lambda a, b: b / (a - 1)).passed
        True
        """
        if answer is ... or answer is None:
            on_page = _(replies.BLANK_ON_PAGE)
            result = Result(False, _(replies.BLANK), attempted=False, reply_on_page=on_page)
        else:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                result = self._check(answer)
        self.passed = result.passed
        return result

    def hint(self, answer: Any = None) -> Markdown:
        """Suggest a first step.

        Parameters
        ----------
        answer : optional
            Ignored, so that a student only has to change the word ``check`` in the cell.

        Returns
        -------
        str
            The hint, which a notebook renders as Markdown.

        Examples
        --------
        >>> from bayeslin import exercise
        >>> exercise.tasks()["gain"].hint().startswith("**Hint.**")
        True
        """
        return Markdown(_(replies.HINT, text=self.translated_hint or replies.NO_HINT))

    def solution(self, answer: Any = None) -> Markdown:
        """Show the worked solution: an explanation, followed by the code.

        Parameters
        ----------
        answer : optional
            Ignored, so that a student only has to change the word ``check`` in the cell.

        Returns
        -------
        str
            The solution, which a notebook renders as Markdown.

        Examples
        --------
        >>> from bayeslin import exercise
        >>> "def gain(S, phi, beta):" in exercise.tasks()["gain"].solution()
        True
        """
        explanation, code = self._worked_solution()
        return Markdown(f"{_(replies.SOLUTION, text=explanation).strip()}\n\n{code}")

    def _worked_solution(self) -> tuple[str, str]:
        explanation = inspect.getdoc(self.solve) if inspect.isfunction(self.solve) else None
        code = f"```python\n{text}\n```" if (text := self._code()) else _(replies.NO_SOURCE)
        return self._translated(explanation or ""), code

    def _translated(self, text: str) -> str:
        """The catalogues take a task's texts from the task itself, so these have no marker."""
        return _(text)

    def _check(self, answer: Any) -> Result:
        raise NotImplementedError

    def _code(self) -> str:
        return translate_code(source.as_typed(self.solve), self._translated)


@dataclass(eq=False, repr=False, kw_only=True)
class Number(Task):
    """A task whose answer is one number, which must be correct to `places` decimal places."""

    places: int

    @property
    def reference(self) -> float:
        return float(self.solve())

    def _code(self) -> str:
        body = inspect.cleandoc(super()._code()).split("\n", 1)[1]
        return body.replace("return ", "answer = ")

    def _check(self, answer: Any) -> Result:
        if problem := compare.form_problem(answer, self.reference):
            return _wrong(problem)
        found = float(np.asarray(answer, float))

        def near(value: Any, places: int = self.places) -> bool:
            return bool(abs(found - value) <= 0.500001 * 10.0**-places)

        if near(self.reference):
            return Result(True, _(replies.CORRECT))
        causes = [self._translated(text) for text, f in self.common_mistakes.items() if near(f())]
        if found == np.round(found, self.places - 1) and near(self.reference, self.places - 1):
            causes.append(_(replies.MORE_PLACES, places=self.places))
        right = np.array(self.reference)
        causes += [_(text) for text, f in diagnosis.SIMPLE_MISTAKES.items() if near(f(right))]
        return _wrong(causes[0] if causes else "")


@dataclass(eq=False, repr=False, kw_only=True)
class Function(Task):
    """A task whose answer is a function.

    The function is called on fixed test cases, so that a student can debug with the case that
    failed, and then on cases that change with each check, so that memorized results fail.

    A function in `common_mistakes` names only the arguments that it needs. It may also name
    `solve`, which runs the solution on the same case with any arguments replaced. For example,
    ``lambda solve, beta: solve(beta=1 / beta)`` and ``lambda solve: 2 * solve()``.

    Attributes
    ----------
    sizes : tuple of (int, int)
        The numbers of points and weights, (N, M), of the test cases.
    arguments : mapping
        How to draw each argument, by name, where `cases.DEFAULT_ARGUMENTS` does not suit.
    planted_fault : bool
        Whether the student starts from faulty code. The reply must then not reveal the fault,
        so it names only `common_mistakes`, exceptions and results of the wrong form.
    tolerance : float
        The relative error that is accepted in each entry of the result.
    """

    sizes: tuple[tuple[int, int], ...] = ANY_SIZE
    arguments: Generators = field(default_factory=dict)
    planted_fault: bool = False
    tolerance: float = 1e-6
    _checks: int = field(default=0, init=False)
    _accepted: Any = field(default=None, init=False)

    def cases(self, seed: int) -> list[Case]:
        """Draw the test cases for one seed. Seed 0 gives the fixed ones."""
        names = list(inspect.signature(self.solve).parameters)
        return make_cases(names, self.sizes, self.arguments, seed)

    def mistaken_answer(self, mistake: Callable[..., Any]) -> Callable[..., Any]:
        """Turn one of `common_mistakes` into a function with the task's own arguments."""

        def answer(*values: Any) -> Any:
            case = inspect.signature(self.solve).bind(*values).arguments
            known = case | {"solve": partial(self.solve, **case)}
            return mistake(*(known[name] for name in inspect.signature(mistake).parameters))

        return answer

    def use(self) -> Callable[..., Any]:
        """Get a correct function to work with, and print whose it is.

        Returns
        -------
        callable
            The student's function if it passed its latest check, or else the reference solution.
            Call it with positional arguments, since the student may have renamed them.

        Examples
        --------
        >>> from bayeslin import exercise
        >>> task = exercise.task(lambda sd: 1 / sd**2, lambda rng: {"sd": rng.uniform(1, 2)})
        >>> task.use()(0.5)
        The reference solution is used here, because you have not passed this task yet.
        4.0
        """
        print(_(replies.USING_YOURS if self.passed else replies.USING_REFERENCE))
        return self._accepted if self.passed else self.solve

    def _check(self, answer: Any) -> Result:
        if not callable(answer):
            return _wrong(_(replies.NOT_A_FUNCTION))
        self._checks += 1
        cases = self.cases(0) + self.cases(self._checks)
        trials: list[Trial] = []
        for case in cases:
            trials.append(trial := self._trial(answer, case))
            if len(trials) == 1 and _is_blank(trial.returned):
                return Result(False, _(replies.NO_RETURN), attempted=False)
            if not trial.passed:
                with contextlib.redirect_stdout(io.StringIO()):  # the student sees one failure
                    trials += [self._trial(answer, case) for case in cases[len(trials) :]]
                return _wrong(self._cause(answer, trials, trial), *_describe(trial))
        gives_lists = any(isinstance(p, list) for t in trials for p in compare.parts(t.returned))
        self._accepted = _giving_arrays(answer) if gives_lists else answer
        verdict = _(replies.FUNCTION_CORRECT, count=len(cases))
        on_page = f"{verdict}\n{_(replies.READ_SOLUTION_ON_PAGE)}"
        return Result(True, f"{verdict}\n{_(replies.READ_SOLUTION)}", reply_on_page=on_page)

    def _call(self, function: Callable[..., Any], case: Case) -> Any:
        return result_or_error(function, *case.values())

    def _absolute_tolerances(self, case: Case, expected: Any) -> tuple[float, ...]:
        return (1e-9,) * len(compare.parts(expected))  # the course's arguments are of order one

    def _trial(self, answer: Callable[..., Any], case: Case) -> Trial:
        returned, expected = self._call(answer, case), self._call(self.solve, case)
        if isinstance(expected, tuple) and not compare.form_problem(returned, expected):
            returned = tuple(returned)
        atol = self._absolute_tolerances(case, expected)
        return Trial(case, returned, expected, self.tolerance, atol)

    def _cause(self, answer: Callable[..., Any], trials: Sequence[Trial], failed: Trial) -> str:
        """The most specific explanation of a failure that can be found."""

        def run(function: Callable[..., Any], case: Case) -> Any:
            with experiment(function):
                return self._call(function, case)

        finite, solve = compare.finite(failed.returned), partial(run, self.solve)
        listed = {text: self.mistaken_answer(f) for text, f in self.common_mistakes.items()}
        mistakes = {text: partial(self._call, function) for text, function in listed.items()}
        listed_cause = diagnosis.listed_cause if finite else diagnosis.listed_cause_of_nan
        if cause := listed_cause(trials, mistakes):
            return self._translated(cause)
        if self.planted_fault:
            return _symptom(answer, failed)
        if finite and (cause := diagnosis.exact_cause(trials, solve)):
            return cause
        if cause := code_diagnosis.small_correction(answer, trials, run):
            return cause
        if all(trial.passed or trial.has_no_points for trial in trials):
            cause = replies.ONLY_WITH_NO_POINTS
        elif finite:
            cause = diagnosis.partial_cause(trials, solve, partial(run, answer))
        return locale.sentences(cause, _symptom(answer, failed))


def _giving_arrays(function: Callable[..., Any]) -> Callable[..., Any]:
    """A list passes a check, but a lesson's later cells calculate with the result."""

    @wraps(function)
    def wrapped(*values: Any) -> Any:
        result = function(*values)
        return tuple(map(np.asarray, result)) if isinstance(result, tuple) else np.asarray(result)

    return wrapped


def _is_blank(result: Any) -> bool:
    return all(part is None or part is ... for part in compare.parts(result) or [0])


def _symptom(answer: Callable[..., Any], trial: Trial) -> str:
    """Explain an exception, a result of the wrong form, or one that is not finite."""
    if isinstance(trial.returned, BaseException):
        return code_diagnosis.explain_error(trial.returned, answer, list(trial.arguments))
    if _is_blank(trial.returned):
        return _(replies.NO_RETURN_HERE)
    problem = compare.form_problem(trial.returned, trial.expected)
    return problem or ("" if compare.finite(trial.returned) else _(replies.NOT_FINITE))


def _describe(trial: Trial) -> list[str]:
    """The lines of a reply that show a failed test case."""
    lines = [_(replies.ARGUMENTS)]
    lines += [compare.show(f"  {name} = ", value) for name, value in trial.arguments.items()]
    if trial.has_no_points:
        lines.append(_(replies.NO_POINTS))
    if isinstance(error := trial.returned, BaseException):
        return [*lines, _(replies.RAISED), f"  {type(error).__name__}: {error}"]
    zero = min(trial.atol) / 1000
    lines += [_(replies.RETURNED), compare.show("  ", trial.returned, zero)]
    lines += [_(replies.EXPECTED), compare.show("  ", trial.expected, zero)]
    return lines + compare.hidden_differences(
        trial.returned, trial.expected, trial.rtol, trial.atol
    )
