"""The sources that Sphinx reads, and the full-screen pages, which need no Sphinx."""

import json
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from html import escape
from pathlib import Path
from string import Template

import nbformat
from babel import Locale
from nbformat.v4 import new_markdown_cell, new_output

from bayeslin import course, locale, translated
from bayeslin.locale import N_, _, shown

from . import HERE, ROOT, figures, languages, lookup, recipes, reference, tasks

Lessons = Mapping[str, course.Notebook]  # by their file names
Markup = Callable[[str], str]  # from a recipe to its figure

_ON_THE_WEB = N_("""## Make it live

Drag the **cut-off** above. The figures run Python in your browser, which fetches about 22 MB the
first time. On a laptop they start by themselves while you read. On a phone they start at your first
touch, which takes some seconds. After that, everything that you see is computed as you drag, by the
same code that the lessons teach.

You do the tasks on each lesson's page too. To change a lesson's other code, follow its
**Open as notebook** link, and there choose **Run ▸ Run All Cells**. That leaves you at the bottom
of the page, so scroll back up. If a double-click turns a paragraph into raw text, press
**Shift+Enter**. A notebook is kept in this browser, separately from your answers on the pages, and
its **Download my work** gives you a copy.""")
_TASK_HELP = N_(
    "Write your answer in the editor and press **Check**. If you are stuck, open **Hint**, and "
    "then **Solution**. To experiment with the whole lesson, use {opener}."
)


def explorers(notebook: nbformat.NotebookNode) -> Iterator[tuple[nbformat.NotebookNode, str]]:
    """Each cell that ends on an explorer, with its recipe."""
    code = [c for c in notebook.cells if c.cell_type == "code" and "task" not in _tags(c)]
    for count, cell in enumerate(code, 1):
        if recipes.is_explorer(cell.source):
            yield cell, recipes.recipe([earlier.source for earlier in code[:count]])


def all_recipes(lessons: Lessons) -> list[str]:
    found = [recipe for lesson in lessons.values() for cell, recipe in explorers(_opened(lesson))]
    return found + [figures.page_recipe(plate) for plate in figures.pages().values()]


def write_sources(folder: Path, lessons: Lessons, markup: Markup) -> None:
    """The lessons at the top, with the start page as the index, and the manual in docs/."""
    for name in "docs", "figures":
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "CHANGELOG.md", folder / "docs")
    about = (ROOT / "README.md").read_text("utf-8").replace("](docs/", "](")
    about = about.replace("](notebooks/", "](../notebooks/").replace("](LICENSE", "](../LICENSE")
    about = about.replace("](bayeslin/", "](../bayeslin/")
    for path in locale.FOLDER.glob("*/font-license.txt"):
        (copy := folder / path.relative_to(ROOT)).parent.mkdir(parents=True)
        shutil.copy(path, copy)
    (folder / "docs/about.md").write_text(about.replace("# bayeslin", "# About", 1), "utf-8")
    shutil.copy(ROOT / "LICENSE", folder)
    for page in (folder / "docs").glob("*.md"):
        page.write_text(_relinked(page.read_text("utf-8").replace("../notebooks/", "../")), "utf-8")
    reference.write_pages(folder / "docs")
    (folder / "live.md").write_text(_list_of_figures(), "utf-8")
    (folder / "answers.md").write_text(_((HERE / "answers.md").read_text("utf-8")), "utf-8")

    for name, lesson in lessons.items():
        notebook = _lesson(_opened(lesson), name, markup)
        if name == course.START_PAGE:
            manual = dict.fromkeys(["about", *re.findall(r"^\| \[.*?\]\((\S+)\.md\)", about, re.M)])
            contents = _contents(_("Lessons"), [Path(each).stem for each in lessons][1:])
            contents += _contents(_("Your work"), ["answers"])
            contents += _contents(_("Look up"), [*lookup.PAGES, "live"])
            contents += _contents(_("Manual"), list(map(_manual_entry, manual)))
            notebook.cells.append(new_markdown_cell(contents))
        nbformat.write(notebook, folder / _relinked(name))


def write_full_screen(folder: Path, markup: Markup, assets: str) -> None:
    folder.mkdir()
    template = Template((HERE / "live.html").read_text("utf-8"))
    for name, plate in figures.pages().items():
        figure = markup(figures.page_recipe(plate))
        page = template.substitute(
            language=languages.tag(locale.current()),
            title=escape(plate.name),
            assets=assets,
            figure=figure,
            course=_("The course"),
            figures=_("All the figures"),
            switch=languages.switch(f"{folder.name}/{name}.html"),
        )
        (folder / f"{name}.html").write_text(page, "utf-8")


def _opened(lesson: course.Notebook) -> nbformat.NotebookNode:
    """A copy to change. A page sets its language itself, so the lines that do so are left out."""
    notebook = nbformat.reads(json.dumps(lesson), 4)
    for cell in notebook.cells:
        cell.source = cell.source.removeprefix(translated.first_lines())
    return notebook


def _lesson(notebook: nbformat.NotebookNode, name: str, markup: Markup) -> nbformat.NotebookNode:
    for cell, recipe in list(explorers(notebook)):
        cell.outputs = [new_output("display_data", {"text/html": markup(recipe)})]
        if not re.search(r"^(?!from |import |explore\().", cell.source, re.M):
            cell.metadata.tags = [*_tags(cell), "remove-input"]
    opener = f'<a href="lite/notebooks/index.html?path={name}">{_("Open as notebook")}</a>'
    cells = [cell for cell in notebook.cells if "progress" not in _tags(cell)]
    for cell in cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not _is_unattempted(output)]
        if "notebook-only" in _tags(cell):
            cell.source = _(_ON_THE_WEB)
        if "task-help" in _tags(cell):  # its last paragraph tells how to get a hint in a notebook
            kept = cell.source.rstrip().split("\n\n")[:-1]
            words = _(_TASK_HELP, opener=opener)
            cell.source = "\n\n".join([*kept, '<div class="task-instructions">', words, "</div>"])
        if cell.cell_type == "markdown":
            cell.source = _relinked(cell.source)
    title, rest = cells[0].source.partition("\n")[::2]
    cells[0].source = f'{title}\n\n<p class="opener">{opener}</p>\n{rest}'
    notebook.cells = tasks.on_page(cells, name)
    return notebook


def _is_unattempted(output: nbformat.NotebookNode) -> bool:
    return output.get("metadata", {}).get("bayeslin", {}).get("attempted") is False


def _tags(cell: nbformat.NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def _relinked(text: str) -> str:
    return text.replace(course.START_PAGE, "index.ipynb")


def _manual_entry(page: str) -> str:
    """Another language's guide is named in this one, so that the contents need no further font."""
    if page in languages.others():
        return f"{Locale.parse(page).get_language_name(locale.current())} <docs/{page}>"
    return f"docs/{page}"


def _contents(caption: str, pages: list[str]) -> str:
    return "\n".join(
        ["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```", "", ""]
    )


def _list_of_figures() -> str:
    rows = [
        f'| <a href="live/{name}.html">{escape(plate.name)}</a> | {shown(plate.description)} |'
        for name, plate in figures.pages().items()
    ]
    opening = _(
        "# Full-screen figures\n\n"
        "Each figure has a page of its own, for a projector or a slide. Its address follows the "
        "sliders and the points, so **Copy link** lets a class open the view that you have.\n\n"
        "| figure | shows |\n|---|---|"
    )
    return "\n".join([opening, *rows, ""])
