"""A lesson's tasks as its page shows them. `bayeslin/web/tasks/` adds the editors and buttons."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell

from bayeslin import course, exercise
from bayeslin.exercise.checker import Task
from bayeslin.exercise.on_page import find_task
from bayeslin.locale import N_, _

from . import HERE, node, task_wording

Cell = nbformat.NotebookNode

_PROGRESS = N_("""## Your progress

<p class="task-total"></p>

Your answers are kept in this browser. To download them, or to move them to another computer, go to
[Your answers](answers.md).""")


@dataclass(frozen=True)
class PageTask:
    """A cell with the tag `task`, taken apart."""

    key: str  # names its answers, in browsers and in students' files
    task: Task
    start: str  # the cell without its last line
    call: dict[str, str]  # the two expressions of that line, `task.check(answer)`
    before: list[str]  # the lesson's code since the task before


def find(cells: Sequence[Cell], lesson: str) -> Iterator[tuple[int, PageTask]]:
    """Each task that a page can check, with the position of its cell."""
    earlier: list[str] = []
    since, keys = 0, set[str]()
    for position, cell in enumerate(cells):
        if cell.cell_type != "code":
            continue
        parts = _taken_apart(cell.source) if "task" in cell.metadata.get("tags", []) else None
        if parts and (task := _task(parts[1]["task"], earlier, lesson)):
            # A lecturer's task may have the name of another, in any lesson.
            ours = exercise.tasks().get(task.name) is task
            key = task.name if ours else f"{Path(lesson).stem[3:]}/{task.name}"
            while key in keys:
                key += "+"
            keys.add(key)
            yield position, PageTask(key, task, *parts, earlier[since:])
            since = len(earlier) + 1
        earlier.append(cell.source)


def on_page(cells: Sequence[Cell], lesson: str) -> list[Cell]:
    """The cells with each task in its form for the web, and with the words that fit that form."""
    found = {at: new_markdown_cell(_markup(task)) for at, task in find(cells, lesson)}
    for cell in cells:
        task_wording.reword(cell)
    shown = [found.get(position, cell) for position, cell in enumerate(cells)]
    return [*shown, new_markdown_cell(_(_PROGRESS))] if found else shown


def script(assets: str) -> tuple[str, dict[str, str]]:
    """Sphinx's entry for the tasks' script. It lists all tasks, since each page shows progress."""
    listed = {
        path.stem: [task.key for at, task in find(nbformat.read(path, 4).cells, path.name)]
        for path in course.lessons()[1:]
    }
    attributes = {"type": "module", "data-lessons": json.dumps(listed, separators=(",", ":"))}
    return f"../{assets}/web/tasks/page.js", attributes


def bundle_editor(assets: Path) -> None:
    """Write editor.js, with CodeMirror inside it, and the licenses of all that it holds."""
    modules, target = node.packages(), assets / "editor.js"
    options = {
        "entryPoints": [str(HERE / "editor.js")],
        "outfile": str(target),
        "nodePaths": [str(modules)],
        "banner": {"js": "// Includes CodeMirror. See editor-licenses.txt beside this file."},
        "target": "safari16.4",
        "format": "esm",
    } | dict.fromkeys(["bundle", "minify", "metafile"], True)
    program = (
        "const [, esbuild, options, list] = process.argv;"
        "const { inputs } = require(esbuild).buildSync(JSON.parse(options)).metafile;"
        "require('fs').writeFileSync(list, Object.keys(inputs).join('\\n'))"
    )
    licenses = assets / "editor-licenses.txt"
    arguments = modules / "esbuild", json.dumps(options), licenses
    node.run("-e", program, *arguments, failure="the editor could not be bundled")
    used = re.findall(r".*node_modules/((?:@[^/]+/)?[^/]+)/", licenses.read_text("utf-8"))
    texts = (f"{n}\n\n{(modules / n / 'LICENSE').read_text('utf-8')}" for n in sorted(set(used)))
    licenses.write_text("\n\n".join(texts), "utf-8")


def _taken_apart(source: str) -> tuple[str, dict[str, str]] | None:
    match ast.parse(source).body:
        case [*_, ast.Expr(ast.Call(ast.Attribute(task, "check"), [answer], [])) as last]:
            start = "\n".join(source.split("\n")[: last.lineno - 1]).rstrip()
            return start, {"task": ast.unparse(task), "answer": ast.unparse(answer)}
    return None


def _task(expression: str, earlier: list[str], lesson: str) -> Task | None:
    try:
        found = find_task(expression, earlier)
    except Exception as error:  # a lecturer's cells may need what only the notebook has
        print(f"In {lesson}, `{expression}` gets no editor, because it raised {error!r}.")
        return None
    return found if isinstance(found, Task) else None


def _markup(found: PageTask) -> str:
    spec = {"key": found.key, "start": found.start, "call": found.call, "before": found.before}
    anchor = re.sub(r"[^\w+-]", "-", found.key)
    parts = [f'<div class="task" id="task-{anchor}" data-task="{escape(json.dumps(spec))}">']
    parts.append(f"````python\n{found.start}\n````")
    unscripted = _("To write and check an answer here, turn on JavaScript.")
    parts.append(f"<noscript><p>{unscripted}</p></noscript>")
    for title, text in (
        (_("Hint"), found.task.translated_hint),
        (_("Solution"), found.task.translated_solution),
    ):
        if text:
            parts += [f'<details class="task-help"><summary>{title}</summary>', text, "</details>"]
    return "\n\n".join([*parts, "</div>"])
