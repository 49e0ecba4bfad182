"""Tasks, equation tags and citations in a new lesson, as the web book and the tests read it."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bayeslin import course, exercise
from tools.site import pages

from ..support.lessons import Lesson

BLANK = exercise.tasks()["gain"].check(...)._repr_mimebundle_()


def notebook():
    blank = new_output("execute_result", BLANK[0], metadata=BLANK[1])
    return new_notebook(
        cells=[
            new_markdown_cell("# 40. Mine"),
            new_code_cell("from bayeslin import exercise, gallery\ntasks = exercise.tasks()"),
            new_code_cell("own = exercise.task(lambda x: 2 * x, lambda rng: {'x': rng.normal()})"),
            new_markdown_cell("## Exercises\n\nUse `.hint()`.", metadata={"tags": ["task-help"]}),
            new_code_cell("own.check(undefined)", metadata={"tags": ["task"]}, outputs=[blank]),
            new_code_cell("# Only a comment."),
            new_code_cell("variance = tasks['mean-noise-variance'].use()\ndouble = own.use()"),
            new_code_cell("explore(gallery.plates()['3.17'], alpha=double(variance(3, 5)))"),
            new_code_cell("tasks.progress()", metadata={"tags": ["progress"]}),
        ]
    )


def test_a_figure_may_depend_on_the_function_of_a_task():
    assert Lesson("mine", notebook()).run()["variance"](3, 5) == 2.5
    ((_, recipe),) = pages.explorers(notebook())
    alphas = []
    exec(recipe, {"explore": lambda _, alpha: alphas.append(alpha)})
    assert alphas == [5]


def test_a_lesson_that_the_start_page_links_to_joins_the_book(tmp_path, monkeypatch):
    folder, book = tmp_path / "notebooks", tmp_path / "book"
    folder.mkdir()
    start = nbformat.read(shutil.copy(course.FOLDER / course.START_PAGE, folder), 4)
    start.cells[-1].source += "\n[40. Mine](40_mine.ipynb)"
    nbformat.write(start, folder / course.START_PAGE)
    nbformat.write(notebook(), folder / "40_mine.ipynb")
    monkeypatch.setattr(course, "FOLDER", folder)
    lessons = {path.name: course.read(path) for path in course.lessons()}
    pages.write_sources(book, lessons, lambda recipe: "a figure")

    assert "\n40_mine\n" in nbformat.read(book / "index.ipynb", 4).cells[-1].source
    cells = nbformat.read(book / "40_mine.ipynb", 4).cells
    assert cells[3].source.startswith("## Exercises\n\n<div") and "<a href" in cells[3].source
    assert "press **Check**" in cells[3].source and ".hint" not in cells[3].source
    assert 'id="task-mine-' in cells[4].source and "Not attempted" not in str(cells)
    assert cells[-2].outputs[0].data["text/html"] == "a figure"


def test_an_equations_tag_is_typeset_apart_from_the_formula():
    pytest.importorskip("math_core", reason="the site's tools are not installed")
    from tools.site import mathml

    plain, tagged = (mathml.typeset(f"a = b{tag}", display=True) for tag in ("", r" \tag{3.53}"))
    assert tagged == f'{plain}<span class="tag">(3.53)</span>'


@pytest.mark.parametrize(
    ("prose", "loose"),
    [
        (r"$$a = b \tag{3.53}$$", 0),
        (r"$$a = 7b \tag{3.53}$$", 1),
        ("PRML eq. 3.49–3.51, 3.53, and 3.54; PRML eqs. 3.7 and 3.8; PRML §3.3; PRML 3.8", 0),
        ("By PRML eq. 3.53, 25 points are enough.", 1),
        ("[A paper](https://example.org/abs/1234.5678)", 0),
        ("## Further reading\n\n- MacKay (1992), chapter 28, sections 4 and 5, pp. 415–447.", 0),
        ("## Further reading\n\n- MacKay (1992) gets an error of 0.35.", 1),
        ("## Further reading\n\n## Summary\n\nIt began in 1992.", 1),
    ],
)
def test_which_numbers_need_a_test(prose, loose):
    page = Lesson("mine", new_notebook(cells=[new_markdown_cell(prose)]))
    assert len(page.loose_numbers()) == loose
