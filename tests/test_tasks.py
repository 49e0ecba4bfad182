"""The checks, hints and solutions of the tasks, and the check against a target in the cell."""

import re
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bayeslin import exercise
from bayeslin.exercise import check
from bayeslin.exercise.task import Function

TASKS = exercise.tasks()
each_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


def test_all_of_the_books_exercises_are_there_and_most_tasks_are_functions():
    assert sorted(t.book for t in TASKS.values() if t.book) == sorted(
        f"3.{n}" for n in range(1, 25)
    )
    assert sum(callable(task.reference) for task in TASKS.values()) >= 30


@each_task
def test_the_reference_and_the_printed_solution_pass(task):
    assert task.check(task.reference).passed
    argument, code = re.fullmatch(r"(.*)```python\n(.*)\n```", task.solution(), re.S).groups()
    assert len(argument.split()) > 20 and argument.count("$") % 2 == 0
    exec(code, space := {"np": np, "stats": stats})  # what a lesson's first cell imports
    assert task.check(space.get("answer") or space[task.name.replace("-", "_")]).passed


@each_task
def test_a_blank_fails_and_each_slip_fails_by_its_name(task):
    for blank in ..., None, lambda *_: ..., lambda *_: None, lambda *_: 0:
        assert not task.check(blank).passed
    assert task.slips
    for words, slip in task.slips.items():
        result = task.check(slip if isinstance(task, Function) else slip())
        assert not result.passed and words in result.reply


@each_task
def test_the_code_in_a_hint_runs_as_typed(task):
    given = task.cases(0)[0] if isinstance(task, Function) else {}
    assert task.hint().count("$") % 2 == 0
    for code in re.findall("`(.+?)`", task.hint()):
        eval(code, {"np": np, "stats": stats, **given})


class Hostile:
    def __array__(self, *_, **__):
        raise RuntimeError

    __repr__ = __float__ = __len__ = __array__


@pytest.mark.parametrize("name", ["two-scales", "gain", "lowest-point"])
@pytest.mark.parametrize(
    "junk",
    [
        "text",
        [[1], [1, 2]],
        {},
        (),
        (1, "a"),
        1j,
        np.nan,
        np.inf,
        10**400,
        np.ones((0, 2)),
        Hostile(),
    ],
    ids=lambda junk: type(junk).__name__,
)
def test_a_check_never_raises(name, junk):
    for answer in junk, lambda *_: junk, lambda: junk, lambda *_: sys.exit(), lambda *_: 1 / 0:
        result = TASKS[name].check(answer)
        assert not result.passed and repr(result).startswith("Not yet")


def test_a_reply_shows_the_first_input_that_fails_and_names_a_usual_slip():
    task = TASKS["kernel-rows"]
    reply = task.check(lambda Phi, *rest: task.reference(Phi, *rest) * (len(Phi) / len(Phi))).reply
    assert "empty array of shape (0, 3)" in reply and "no points at all" in reply
    task = TASKS["break-even"]
    case = task.cases(0)[0]
    reply = task.check(lambda alpha, beta: task.reference(beta, alpha)).reply
    assert "changed places" in reply and f"alpha = {case['alpha']}" in reply
    assert f"but wanted  {task.reference(**case):.7g}" in reply
    assert "a variance for an sd" in task.check(lambda *a: task.reference(*a) ** 2).reply


def test_one_of_several_results_is_not_taken_for_all_of_them():
    functions = [task for task in TASKS.values() if hasattr(task, "cases")]
    several = [(t, r) for t in functions if type(r := t.reference(**t.cases(0)[0])) is tuple]
    assert several
    for task, results in several:
        for result in results:
            reply = task.check(lambda *_, result=result: result).reply
            assert f"Return {len(results)} things" in reply, task


def test_a_table_of_the_inputs_seen_so_far_does_not_pass():
    task, seen = TASKS["mean-noise-variance"], {}
    assert task.check(lambda *inputs: seen.setdefault(inputs, task.reference(*inputs)))
    assert not task.check(lambda *inputs: seen.get(inputs, 1))


def test_a_function_may_overwrite_its_arguments():
    def careless(S, phi, beta):
        phi[:] = TASKS["gain"].reference(S, phi, beta)
        return phi

    assert TASKS["gain"].check(careless)


def test_a_number_is_right_to_the_digits_asked_for():
    task = TASKS["neighborhood-side"]
    assert task.check(0.63) and task.check(0.631) and task.check(10**-0.2)
    assert not task.check(0.64) and "2 decimal places" in task.check(0.6).reply
    assert "decimal places" not in task.check(0.66).reply


def test_several_results_may_come_in_a_list():
    task = TASKS["lowest-point"]
    assert task.check(lambda *given: list(task.reference(*given)))
    assert "wrong sign" in task.check(lambda B, u, c: list(task.reference(B, -u, c))).reply


def test_progress_follows_the_latest_check():
    tasks = exercise.tasks("toolbox")
    for task in tasks.values():
        task.check(...)
    tasks["two-scales"].check(70.6)
    assert "Passed 1 of 5" in tasks.progress() and "`two-scales`: passed" in tasks.progress()
    tasks["two-scales"].check(71.5)
    assert "Passed 0 of 5" in tasks.progress()


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(KeyError, match="two-scales"):
        exercise.tasks("toolbox")["scales"]
    with pytest.raises(ValueError, match="toolbox"):
        exercise.tasks("tools")


@pytest.mark.parametrize(
    ("answer", "expected", "words"),
    [
        (..., 4, "Not attempted"),
        (-4, 4, "sign is wrong. Hint."),
        (0.25, 4, "reciprocal"),
        (16, 4, "the square of"),
        ([4, 4], 4, "shape (2,), not ()"),
        ("four", 4, "not a str"),
        (float("nan"), 4, "Not yet. Hint."),
        ([1e8, 5], [1e8, 1], "Not yet"),
        ([1e15, 0], [1e15, 1e-3], "Not yet"),
        ([1, 0], [1, 1e-17], "Correct."),
        (0, 1e-9, "Not yet"),
        (0, 0, "Correct."),
        ([], [], "Correct."),
        (1, [], "shape (), not (0,)"),
        ([np.inf, 1], [np.inf, 1], "Correct."),
        ([0.2595, 0.7054, 0.0351], np.exp([-1, 0, -3]) / np.exp([-1, 0, -3]).sum(), "Correct."),
        ([0.259, 0.705, 0.035], [0.259496, 0.705385, 0.035119], "Correct."),
        (0.194, 0.19374, "Correct."),
        (2.500, 2.49987, "Correct."),
        (0.193, 0.19374, "Not yet"),
        (0.19, 0.19374, "at least three digits"),
    ],
)
def test_the_check_against_a_target(answer, expected, words, capsys):
    check(answer, expected, "Hint.")
    assert words in capsys.readouterr().out


@given(st.floats(1e-9, 1e9), st.integers(3, 9))
def test_rounding_is_accepted_and_an_error_of_two_in_a_hundred_is_not(number, digits):
    assert (
        exercise.value._verdict(float(f"{number:.{digits}g}"), np.array(number), "") == "Correct."
    )
    assert exercise.value._verdict(number * 1.02, np.array(number), "").startswith("Not yet")
