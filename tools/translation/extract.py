"""Every English message, and the catalogue that it belongs to."""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from babel.messages import Catalog

from bayeslin import course, exercise, locale, notebook_text
from bayeslin.exercise import source

ROOT = Path(__file__).parents[2]
# A message that is in several places belongs to the first of these catalogues that has it.
_FOLDERS = {
    "checker": ["bayeslin/exercise"],
    "controls": ["bayeslin/view", "bayeslin/live", "bayeslin/web", "bayeslin/classroom"],
    "figures": ["bayeslin/plate", "bayeslin/scene", "bayeslin/gallery"],
    "model": ["bayeslin/model", "bayeslin/data"],
    "book": ["bayeslin", "tools/site"],
}
_MARKERS = {"_", "N_", "Cited"}
CODE = "In a code cell."

# The message, or its singular and plural; its context; where it is; and a note for translators.
Found = tuple[str | tuple[str, ...], str | None, str, str]


def templates() -> dict[str, Catalog]:
    """The catalogues without translations, by names such as "figures" and "lessons/01_toolbox"."""
    sources = {name: _marked(folders) for name, folders in _FOLDERS.items()}
    sources["checker"] = chain(sources["checker"], _solutions_code())
    sources |= {f"tasks/{path.stem}": _tasks(path) for path in course.lessons()[1:]}
    sources |= {f"lessons/{path.stem}": _lesson(path) for path in course.lessons()}
    catalogues, seen = {}, set()
    for name, found in sources.items():
        catalogue = catalogues[name] = Catalog()
        for message, context, place, note in found:
            if (message, context) not in seen:
                seen.add((message, context))
                notes = [note] if note else []
                catalogue.add(message, None, [(place, 0)], auto_comments=notes, context=context)
    return catalogues


def _marked(folders: list[str]) -> Iterator[Found]:
    for path in (path for folder in folders for path in sorted((ROOT / folder).rglob("*.*"))):
        place = path.relative_to(ROOT).as_posix()
        if path.suffix == ".py":
            for message, context in _in_python(path.read_text("utf-8")):
                yield message, context, place, ""
        elif path.suffix == ".js":
            for _, literal in locale.IN_SCRIPT.findall(path.read_text("utf-8")):
                yield json.loads(literal), None, place, ""
        elif path.suffix == ".md":  # a page of the book
            yield path.read_text("utf-8"), None, place, ""


def _in_python(source: str) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    """Babel's own extractor misses a call inside an f-string, before Python 3.12."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        match call.func, call.args:
            case ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]:
                yield (one, many), None
            case ast.Name("pgettext"), [ast.Constant(str(context)), ast.Constant(str(message))]:
                yield message, context
            case ast.Name(name), [ast.Constant(str(message)), *_] if name in _MARKERS:
                yield message, None


def _tasks(lesson: Path) -> Iterator[Found]:
    place = f"bayeslin/exercise/lessons/{lesson.stem}.py"
    for name, task in exercise.tasks(lesson.stem[3:]).items() if (ROOT / place).exists() else ():
        yield task.hint_text, None, place, f"The hint of {name}."
        yield inspect.getdoc(task.solve) or "", None, place, f"The solution of {name}."
        for reply in task.common_mistakes:
            yield reply, None, place, f"The reply to a mistake in {name}."


def _solutions_code() -> Iterator[Found]:
    for name, task in exercise.tasks().items():
        for phrase in notebook_text.phrases(source.as_typed(task.solve)):
            yield phrase.text, None, "bayeslin/exercise/lessons", f"In the code that solves {name}."


def _lesson(path: Path) -> Iterator[Found]:
    """A word in the code can mean different things in two lessons, so it has a context."""
    place = f"notebooks/{path.name}"
    for cell in course.read(path)["cells"]:
        if cell["cell_type"] == "markdown":
            yield course.source(cell), None, place, ""
        else:
            for phrase in notebook_text.phrases(course.source(cell)):
                yield phrase.text, path.stem[3:], place, CODE
