"""The notebooks as they are stored, and their exercises. nbval compares their outputs."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from bayeslin import gallery
from bayeslin.exercise import check

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = {path.name: nbformat.read(path, 4) for path in sorted(FOLDER.glob("*.ipynb"))}
LESSONS = list(NOTEBOOKS)[1:]


def text(name):
    return "\n".join(cell.source for cell in NOTEBOOKS[name].cells)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_stored_notebook_shows_pictures_and_holds_no_widget(name):
    code = [cell for cell in NOTEBOOKS[name].cells if cell.cell_type == "code"]
    assert "image/png" in code[0].outputs[0].data
    assert all(cell.execution_count for cell in code)  # nbval would not compare the others
    assert "jupyter.widget" not in nbformat.writes(NOTEBOOKS[name])
    for link in re.findall(r"\]\((.+?)\)", text(name)):
        assert link in NOTEBOOKS


def test_every_plate_is_in_a_lesson_and_in_the_figures_folder():
    course = "".join(map(text, LESSONS))
    for name in gallery.plates():
        assert f'"{name}"' in course
        assert (FOLDER.parent / "figures" / f"fig_{name.replace('.', '_')}.png").exists()


@pytest.mark.parametrize("name", LESSONS)
def test_the_solutions_are_right_and_a_wrong_answer_gets_a_hint(name, capsys):
    cells, space, solved = NOTEBOOKS[name].cells, {"display": lambda *_: None}, 0
    for cell, following in pairwise(cells):
        if "exercise" in cell.metadata.get("tags", []):
            solution = re.search(r"```python\n(.*?)\n```", following.source, re.S)[1]
            for attempt, verdict in (
                (solution + "\nanswer = answer + 1", "Not yet. "),
                (solution, "Correct."),
            ):
                capsys.readouterr()
                exec(cell.source.replace("answer = ...", attempt), space)
                assert capsys.readouterr().out.startswith(verdict), cell.source
            solved += 1
        elif cell.cell_type == "code":
            exec(cell.source, space)
            assert "False" not in capsys.readouterr().out, cell.source
    assert solved >= 2


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (..., "Not attempted"),
        (-4, "sign is wrong. Hint."),
        (0.25, "reciprocal"),
        (16, "the square of"),
        ([4, 4], "shape (2,), not ()"),
        ("four", "not a str"),
        (float("nan"), "Not yet. Hint."),
    ],
)
def test_the_check_names_common_slips(answer, words, capsys):
    check(answer, 4.0, "Hint.")
    assert words in capsys.readouterr().out
