"""A task: a function or a number that the student gives, and the reply that it gets."""

import ast
import inspect
import warnings
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from . import compare, inputs

Slips = Mapping[str, Callable[..., Any]]  # what to say, and the wrong code that earns it


class Text(str):
    """Markdown, which a notebook typesets and a terminal prints."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Result:
    """What a check gives. A notebook shows its reply."""

    passed: bool
    reply: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.reply


@dataclass(eq=False, repr=False)
class Task:
    """`solve` is the one source of the answer and the solution; its docstring is the argument."""

    solve: Callable[..., Any]
    _: KW_ONLY
    nudge: str
    book: str | None = None  # the number of the PRML exercise that it stands for
    slips: Slips = field(default_factory=dict)
    passed: bool = field(default=False, init=False)

    @property
    def name(self) -> str:
        return self.solve.__name__.replace("_", "-")

    def __repr__(self) -> str:
        return f"<Task {self.name}>"

    def check(self, answer: Any) -> Result:
        """Judge an answer. It never raises, so Run All goes on."""
        if answer is ... or answer is None:
            result = Result(False, compare.BLANK)
        else:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                result = self._judge(answer)
        self.passed = result.passed
        return result

    def hint(self) -> Text:
        """A first step."""
        return Text(f"**Hint.** {self.nudge}")

    def solution(self) -> Text:
        """The argument in words, then its code."""
        argument = inspect.getdoc(self.solve)
        return Text(f"**Solution.** {argument}\n\n```python\n{self._code()}\n```")

    @property
    def reference(self) -> Any:
        """An answer that passes."""
        return self.solve

    def _judge(self, answer: Any) -> Result:
        raise NotImplementedError

    def _code(self) -> str:
        """The source as a student would type it, with no annotations or docstring."""
        source = inspect.getsource(self.solve)
        docstring = ast.parse(source).body[0].body[0]  # type: ignore[attr-defined]
        head = f"def {self.solve.__name__}({', '.join(inspect.signature(self.solve).parameters)}):"
        return "\n".join([head, *source.splitlines()[docstring.end_lineno :]])


@dataclass(eq=False, repr=False, kw_only=True)
class Number(Task):
    """One number, asked for to some decimal `places`."""

    places: int

    @property
    def reference(self) -> float:
        return float(self.solve())

    def _code(self) -> str:
        body = inspect.cleandoc(super()._code()).split("\n", 1)[1]
        return body.replace("return ", "answer = ")

    def _judge(self, answer: Any) -> Result:
        found = compare.numbers(answer)
        if found is None or found.ndim:
            return Result(False, f"Not yet: give one number, not {compare.kind(answer)}.")

        def near(value: Any, places: int = self.places) -> bool:
            return bool(abs(found - value) <= 0.500001 * 10.0**-places)

        if near(self.reference):
            return Result(True, "Correct.")
        named = (words for words, slip in self.slips.items() if near(slip()))
        usual = (words for words, slip in compare.USUAL.items() if near(slip(self.reference)))
        short = found == np.round(found, self.places - 1) and near(self.reference, self.places - 1)
        other = f"Give {self.places} decimal places." if short else ""
        return Result(False, f"Not yet. {next(named, '') or other or next(usual, '')}".strip())


@dataclass(eq=False, repr=False, kw_only=True)
class Function(Task):
    """A function, called on inputs of each of the `sizes`: fixed ones first, then fresh ones.

    The fixed ones let a student mend a fault against the input that showed it. An argument is drawn
    by its name, in `given` or else in `inputs.STANDARD`.
    """

    sizes: tuple[tuple[int, int], ...] = inputs.ANY
    given: inputs.Makers = field(default_factory=dict)
    diagnose: bool = False  # its cell starts with a fault, which the reply must not give away
    _checks: int = field(default=0, init=False)

    def cases(self, seed: int) -> list[dict[str, Any]]:
        names = list(inspect.signature(self.solve).parameters)
        return inputs.draw(names, self.sizes, self.given, seed)

    def _judge(self, answer: Any) -> Result:
        if not callable(answer):
            what = compare.kind(answer)
            return Result(False, f"Not yet: give the function itself, with no ( ), not {what}.")
        self._checks += 1
        cases = self.cases(0) + self.cases(self._checks)
        for number, case in enumerate(cases):
            found, wanted = _call(answer, case), _call(self.solve, case)
            if found is None or found is ...:
                return Result(False, _report(case, found) if number else compare.NOTHING)
            if not compare.agree(found, wanted):
                slip = self._slip(answer, cases, number) if compare.finite(found) else ""
                return Result(False, _report(case, found, wanted, slip))
        return Result(
            True, f"Correct, on all {len(cases)} inputs. Its .solution() has the argument."
        )

    def _slip(self, answer: Any, cases: list[dict[str, Any]], failed: int) -> str:
        """The words for a slip that agrees with `answer` where it failed, and never disagrees."""
        known = dict(self.slips)
        if not self.diagnose:
            for words, change in compare.USUAL.items():
                known[words] = lambda *args, change=change: change(self.solve(*args))
            if {"alpha", "beta"} <= set(cases[0]):
                other = {"alpha": "beta", "beta": "alpha"}
                order = [list(cases[0]).index(other.get(name, name)) for name in cases[0]]
                known["α and β have changed places."] = lambda *a: self.solve(
                    *(a[i] for i in order)
                )
        found = [_call(answer, case) for case in cases]
        for words, slip in known.items():
            slipped = [_call(slip, case) for case in cases]
            usable = [p for p in zip(found, slipped, strict=True) if all(map(compare.finite, p))]
            judged = all(map(compare.finite, (found[failed], slipped[failed])))
            if judged and all(compare.agree(*pair) for pair in usable):
                return words
        return ""


def _call(function: Callable[..., Any], case: Mapping[str, Any]) -> Any:
    """The result or the error. Arrays are copied, since a student's code may write to them."""
    try:
        found = function(*(a.copy() if isinstance(a, np.ndarray) else a for a in case.values()))
        # A list of unlike things means what a tuple does.
        return tuple(found) if isinstance(found, list) and compare.numbers(found) is None else found
    except (Exception, SystemExit) as error:
        return error


def _report(case: Mapping[str, Any], found: Any, wanted: Any = None, slip: str = "") -> str:
    lines = [f"Not yet. {slip}".strip(), "Given"]
    lines += [compare.show(f"  {name} = ", value) for name, value in case.items()]
    if any(np.size(value) == 0 for value in case.values()):
        lines.append("(There are no points at all here. The formulas still hold, with empty sums.)")
    if isinstance(found, BaseException):
        return "\n".join([*lines, f"your function raised {type(found).__name__}: {found}"])
    if wanted is None:
        return "\n".join([*lines, "your function returned nothing."])
    lines += [compare.show("yours gave  ", found), compare.show("but wanted  ", wanted)]
    lost = "A nan or inf often comes of a number too small or too large to store."
    remark = compare.misshapen(found, wanted) or ("" if compare.finite(found) else lost)
    return "\n".join([*lines, remark]).strip()
