"""Adds the index of numbers and the formula sheet to the sources that Sphinx reads."""

from pathlib import Path

import nbformat

from bayeslin import course

from . import formula_sheet, number_index, places

PAGES = ["numbers", "formulas"]


def read_lessons(folder: Path) -> dict[str, nbformat.NotebookNode]:
    """The lessons by the names of their pages. The start page only mentions numbers."""
    return {path.stem: nbformat.read(folder / path.name, 4) for path in course.lessons()[1:]}


def write_pages(folder: Path, english: places.Places | None) -> places.Places:
    """Write both pages, and give the lessons in `folder` the anchors that they link to.

    Citations are read from the English only. A translation has the same blocks, and so its places.
    """
    lessons = read_lessons(folder)
    found = places.find(lessons) if english is None else places.described(english, lessons)
    for page, lesson in lessons.items():
        places.add_anchors(page, lesson, found)
        nbformat.write(lesson, folder / f"{page}.ipynb")
    for name, module in zip(PAGES, [number_index, formula_sheet], strict=True):
        (folder / f"{name}.md").write_text(module.page(found), "utf-8")
    return found
