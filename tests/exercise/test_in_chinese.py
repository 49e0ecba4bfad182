"""The checker's replies in Chinese."""

import ast
import inspect
import json
import re

import numpy as np
import pytest

import bayeslin
from bayeslin import exercise
from bayeslin.exercise import code_diagnosis, diagnosis, on_page, replies
from bayeslin.exercise.checker import Function, Number
from tests.support.chinese import assert_chinese

pytestmark = pytest.mark.usefixtures("chinese")
HEAD = "def f(a, b):\n    "
RIGHT = HEAD + "return b / (a - 1)\n"


def fit(Phi, t):
    return Phi.T @ t, t.sum(), Phi.sum()


def cases(rng):
    return {"Phi": rng.normal(size=(50, 3)), "t": rng.normal(size=50)}


def ask(code, *earlier):
    setup = 'from bayeslin import exercise\ntasks = exercise.tasks("unknown_noise")'
    request = {"task": "tasks['mean-noise-variance']", "answer": "f", "earlier": [setup, *earlier]}
    return json.loads(on_page.handle(json.dumps(request | {"code": code}), lambda text: None))


@pytest.mark.parametrize(
    "answer",
    [
        ...,
        3,
        fit,
        lambda Phi, t: None,
        lambda Phi: 0,
        lambda Phi, t: t,
        lambda Phi, t: (t, 0, 0),
        lambda Phi, t: ("a", 0, 0),
        lambda Phi, t: Phi @ t,
        lambda Phi, t: t[99],
        lambda Phi, t: missing,  # noqa: F821
        lambda Phi, t: np.linalg.inv(Phi),
        lambda Phi, t: (Phi.T @ t, np.nan, 0),
        lambda Phi, t: (Phi.T @ t, Phi.sum(), t.sum()),
        lambda Phi, t: (Phi.T @ t, t.mean(), Phi.sum()),
        lambda Phi, t: (Phi.T @ t, 0, 0),
        lambda Phi, t: (-Phi.T @ t, -t.sum(), -Phi.sum()),
        lambda Phi, t: fit(Phi, t + 1),
    ],
)
def test_a_reply_has_no_english(answer):
    result = exercise.task(fit, cases).check(answer)
    assert_chinese(result.reply)
    assert result.diagnosis in result.reply


@pytest.mark.parametrize("module", [replies, diagnosis, code_diagnosis, on_page])
def test_every_sentence_of_a_diagnosis_is_marked(module):
    """No test can reach all of them through an answer."""

    def unmarked(node):
        match node:
            case ast.Expr(ast.Constant()) | ast.Call(ast.Name("N_" | "_")):
                pass
            case ast.Constant(str(text)) if re.search(r"[A-Z][a-z]+\b.*[.?:]($|\s)", text):
                yield text
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from unmarked(child)

    assert list(unmarked(ast.parse(inspect.getsource(module)))) == []


def test_numbers_progress_and_whose_function_is_used(capsys):
    tasks = exercise.tasks("toolbox")
    assert tasks["two-scales"].check(70.6).reply == "正确。"
    for answer in -70.6, 141.2, [1, 2]:
        assert_chinese(tasks["two-scales"].check(answer).diagnosis)
    assert_chinese(tasks.progress())
    exercise.task(fit, cases).use()
    for answer, expected in (..., 1), (1, "a"), (1, 1), (1.2, 1.234), (-1, 1), ([1, 2], 1):
        exercise.check(answer, expected, "")
    for line in capsys.readouterr().out.splitlines():
        assert_chinese(line)


def test_the_courses_texts_are_looked_up_and_a_lecturers_are_not(capsys):
    def double(t):
        """Correct."""
        # a column for each new input
        return 2 * t

    texts = {"hint_text": "Reset", "common_mistakes": {"Correct.": lambda t: t}}
    ours = Function(double, **texts)
    assert (ours.hint(), ours.translated_hint) == ("**提示**：重置", "重置")
    assert ours.solution() == f"**解答**：{ours.translated_solution}"
    assert ours.translated_solution.startswith("正确。\n\n```python\ndef double(t):\n    # 每个")
    assert ours.check(lambda t: t).diagnosis == "正确。"
    number = Number(lambda: 2, places=1, hint_text="", common_mistakes={"Correct.": lambda: 5})
    assert number.check(5).diagnosis == "正确。"

    theirs = exercise.task(double, lambda rng: {"t": rng.normal()}, "Reset")
    assert theirs.hint() == "**提示**：Reset"
    assert theirs.solution().startswith("**解答**：Correct.") and "# a column" in theirs.solution()
    exercise.check(5, 1, "Reset")
    assert capsys.readouterr().out == "还不正确。Reset\n"


def test_a_reply_on_a_page_names_the_pages_buttons():
    assert ask(RIGHT)["reply"].endswith("请展开下面的“解答”。")
    assert ask("f = ...")["reply"].endswith("再点一次“检查”。")
    for code in "", "f = (", "1 / 0", "\0", "x", "raise ValueError('x' * 20_000)":
        assert_chinese(ask(code, "x = 1 / 0")["reply"])
    (note,) = ask(RIGHT + "u, v", "u = v = 1")["notes"]
    assert note.endswith("：u、v。")


@pytest.mark.parametrize(
    ("line", "typed", "meant"),
    [
        ("return b / （a - 1）", "（", "("),
        ("return b / (a - 1）", "）", ")"),
        ("return a，b", "，", ","),
        ("return 1，2", "，", ","),
        ("return 0。5", "。", "."),
        ("print(“你好”)", "“", '"'),
        ("print('你好，', a，b)  # 注释。", "，", ","),
        ("return\u3000a", "\u3000", " "),
    ],
)
def test_full_width_punctuation_is_named_as_the_cause(line, typed, meant):
    reply = ask(HEAD + line)["reply"]
    assert f"第 2 行，因为 `{typed}` 是全角" in reply and f"改用 `{meant}`" in reply
    bayeslin.set_language("en")
    assert f"`{typed}` is a full-width" in ask(HEAD + line)["reply"]


def test_full_width_punctuation_in_a_string_or_a_comment_is_not_blamed():
    assert ask(RIGHT + "print('（好）')  # 好，好。")["passed"]
    assert "全角" not in ask(RIGHT + "print('（好）' 1)  # 好，好。")["reply"]
