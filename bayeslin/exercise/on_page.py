"""Runs and checks an answer that was typed on a page of the web book."""

import ast
import contextlib
import io
import json
import sys
import traceback
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from .. import locale
from ..locale import N_, _
from . import earlier_cells
from .checker import Result, Task
from .lesson_setup import MODULES

MAX_CHARACTERS = 10_000
_FILE = "<your answer>"
_IMPORTS = "\n".join(f"import {path} as {name}" for name, path in MODULES.items())

_SYNTAX = N_("Python cannot read line {line} of your code.\n{error}")
_FULL_WIDTH = N_(
    "Python cannot read line {line} of your code, because `{typed}` is a full-width or curly "
    "character. Switch your input method to English, and type `{meant}` in its place.\n{error}"
)
_RAISED = N_("Line {line} of your code raised an error, so your answer was not checked.\n{error}")
_FAILED = N_("Your answer could not be checked, because of this error.\n{error}")
_MISSING = N_("Your code must define `{name}`, because that is what is checked. Keep that name.")
_EARLIER = N_(
    "Your code uses names from earlier on this page, and the code that defines them raised an "
    "error. If that code is an earlier answer of yours, correct it first.\n{error}"
)
_BORROWED = N_("Your code uses these names from earlier on this page: {names}.")
_PLOTS = N_("Plots are not shown on this page. To see them, open the lesson as a notebook.")
_CUT = N_("The rest is not shown, because it is longer than {count:,} characters.")
# What a Chinese input method types in place of each character that Python reads.
_MEANT = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
_MEANT |= dict(zip("“”‘’。、【】《》\u3000", "\"\"''.,[]<> ", strict=True))


class _Output(io.TextIOBase):
    """Passes on the start of what is printed at once, so that it outlives a stopped loop."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._room = show, MAX_CHARACTERS

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            self._show(_shortened(text, self._room))
            self._room -= len(text)
        return len(text)


def handle(request: str, show: Callable[[str], object]) -> str:
    """The worker's entry: the arguments of `check` in, and its outcome out, both as JSON."""
    output: Any = _Output(show)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        result, notes = check(**json.loads(request))
    reply = result.reply_on_page or result.reply
    return json.dumps({"passed": result.passed, "reply": _shortened(reply), "notes": notes})


def check(
    code: str, task: str, answer: str, earlier: Sequence[str] = ()
) -> tuple[Result, list[str]]:
    """Do what a notebook does with `code`, followed by the line `task.check(answer)`.

    `earlier` holds the lesson's code above the task, with the student's other answers. Each check
    starts with new variables, so that nothing passes because of code that has been deleted.
    Gives the result, and notes for the student.
    """
    variables: dict[str, Any] = {"__name__": "__main__"}
    notes: list[str] = []
    try:
        result = _check(code, task, answer, earlier, variables, notes)
    except BaseException as error:  # a student's code may raise any kind
        result = Result(False, _explain(error))
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        pyplot.close("all")
        notes.append(_(_PLOTS))
    return result, notes


def find_task(expression: str, earlier: Sequence[str]) -> Any:
    """The value of an expression such as `tasks["gain"]`, after the cells `earlier`."""
    code, variables = compile(expression, "<task>", "eval"), {"__name__": "__main__"}
    _run_quietly(earlier, earlier_cells.free_names(code), variables)
    return eval(code, variables)


def _check(
    code: str,
    task: str,
    answer: str,
    earlier: Sequence[str],
    variables: dict[str, Any],
    notes: list[str],
) -> Result:
    tree = earlier_cells.parse(code, _FILE)
    needed = earlier_cells.free_names(compile(tree, _FILE, "exec"))
    checked = compile(answer, "<check>", "eval")
    try:
        found: Task = find_task(task, earlier)
        _run_quietly(earlier, needed, variables)
    except Exception as error:
        return Result(False, _(_EARLIER, error=_last_line(error)))
    taken = (name for name in sorted(needed - {"tasks"}) if name in variables)
    if borrowed := [name for name in taken if not isinstance(variables[name], ModuleType)]:
        notes.append(_(_BORROWED, names=locale.listed(borrowed)))

    _run_as_cell(tree, variables)
    try:
        value = eval(checked, variables)
    except NameError as error:
        return Result(False, _(_MISSING, name=error.name))
    return found.check(value)


def _run_quietly(cells: Sequence[str], names: set[str], variables: dict[str, Any]) -> None:
    with contextlib.redirect_stdout(_Output(lambda text: None)):
        earlier_cells.run([_IMPORTS, *cells], names, variables)


def _run_as_cell(tree: ast.Module, variables: dict[str, Any]) -> None:
    """Run the statements, and print the value of a last expression."""
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, _FILE, "exec"), variables)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), _FILE, "eval"), variables)
        # A cell that was copied from a notebook ends on its own check.
        if value is not None and not isinstance(value, Result):
            print(repr(value))


def _explain(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == _FILE and error.lineno:
        shown = "".join(traceback.format_exception_only(error)[1:]).rstrip()
        typed = (error.text or "")[(error.offset or 1) - 1 :][:1]
        if meant := _MEANT.get(typed):
            return _(_FULL_WIDTH, line=error.lineno, typed=typed, meant=meant, error=shown)
        return _(_SYNTAX, line=error.lineno, error=shown)
    own = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == _FILE]
    if not own:
        return _(_FAILED, error=_last_line(error))
    shown = f"    {own[-1].line}\n{_last_line(error)}"
    return _(_RAISED, line=own[-1].lineno, error=shown)


def _last_line(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).rstrip()


def _shortened(text: str, room: int = MAX_CHARACTERS) -> str:
    return text if len(text) <= room else text[:room] + "\n" + _(_CUT, count=MAX_CHARACTERS)
