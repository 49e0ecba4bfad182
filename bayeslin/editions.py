"""Giving a student the lessons: no file is changed, and a newer edition goes beside the old one.

tools/site/saving/editions.js applies the same rule in JupyterLite.
"""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from . import course, files, locale, translated
from .course import Notebook
from .locale import _

_OFFERED = ".bayeslin-editions"  # so that a newer edition which the student deletes stays deleted


def copy_lessons(folder: Path, tell: Callable[[str], None] = print) -> tuple[str, str]:
    """Copy what `folder` lacks. Returns the name of the notebook to open, and a report.

    Translated lessons must run to get their pictures, and `tell` hears how far that has come.
    """
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / _OFFERED
    offered = record.read_text("utf-8", "replace").split() if record.exists() else []
    lessons = {
        path.name: course.student_copy(path.name, translated.lesson(path))
        for path in course.lessons()
    }
    places = {name: _place(folder, name, lesson, offered) for name, lesson in lessons.items()}
    missing = [name for name, place in places.items() if not os.path.lexists(folder / place)]
    newer = [name for name in missing if places[name] != name]

    is_translated = locale.current() != locale.ENGLISH
    if missing and is_translated:
        tell(_("Running the lessons once, to draw their pictures. This can take a few minutes."))
    ready = translated.with_outputs([lessons[name] for name in missing])
    for count, (name, (ran, failure)) in enumerate(zip(missing, ready, strict=True), 1):
        if is_translated:
            tell(f"[{count:2}/{len(missing)}] {name}")
        if failure:
            tell(_("It is copied without pictures, because it did not run: {cause}", cause=failure))
        lesson = course.student_copy(name, ran)
        _redirect_links(lesson, places)
        others = [places[other] for other in newer[1:]] if newer[:1] == [name] else []
        _announce(lesson, _earlier_copies(folder, name), name in newer, others)
        # Half a copy would never be replaced.
        with files.atomic_write(folder / places[name]) as draft:
            draft.write_text(json.dumps(lesson, indent=1, ensure_ascii=False) + "\n", "utf-8")
    if newer:
        with files.atomic_write(record) as draft:
            offered += [_edition(lessons[name]) for name in newer]
            draft.write_text("\n".join(offered) + "\n", "utf-8")

    facts = {"count": len(missing), "total": len(lessons), "folder": folder}
    report = [_("All {total} notebooks are already in {folder}.", **facts)]
    if missing:
        report = [_("Copied {count} of the course's {total} notebooks to {folder}.", **facts)]
    if newer:
        report.append(_("These are newer editions. Your own copies are beside them, unchanged:"))
        report += [f"  {places[name]}" for name in newer]
    return places[newer[0] if newer else course.START_PAGE], "\n".join(report)


def _place(folder: Path, name: str, lesson: Notebook, offered: list[str]) -> str:
    """The name of the file that holds the lesson's current edition, or that is to hold it."""
    copies = _copies(folder, name)
    for path in reversed(copies.values()):
        if _is_current(path, lesson):
            return path.name
    if 1 not in copies:
        return name
    if _edition(lesson) in offered:
        return copies[max(copies)].name
    return f"{Path(name).stem}_edition_{max(copies) + 1}.ipynb"


def _copies(folder: Path, name: str) -> dict[int, Path]:
    """The lesson's files by number, in order. The one with the lesson's own name is number 1."""
    pattern = re.compile(rf"{re.escape(Path(name).stem)}(?:_edition_([0-9]+))?\.ipynb", re.I)
    matches = ((pattern.fullmatch(path.name), path) for path in folder.iterdir())
    return dict(sorted((int(match[1] or 1), path) for match, path in matches if match))


def _edition(notebook: Notebook) -> str:
    return notebook["metadata"].get("bayeslin", {}).get("edition", "")


def _is_current(path: Path, lesson: Notebook) -> bool:
    """A copy that names no edition is judged by its prose, since a student edits the code."""
    # A file that is not a readable notebook is kept like any other.
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        copy = course.read(path)
        if _edition(copy):
            return _edition(copy) == _edition(lesson)
        prose = {course.source(cell) for cell in lesson["cells"] if cell["cell_type"] == "markdown"}
        return prose <= set(map(course.source, copy["cells"]))
    return False


def _earlier_copies(folder: Path, name: str) -> list[str]:
    """The student's files of this lesson, including those kept in a subfolder."""
    found = sorted(folder.glob(f"[!.]*/{name}"))
    below = [path for path in found if path.parent.name not in locale.languages()[1:]]
    return [p.relative_to(folder).as_posix() for p in [*_copies(folder, name).values(), *below]]


def _redirect_links(lesson: Notebook, places: dict[str, str]) -> None:
    """Make the links to other lessons lead to their current editions."""
    for cell in lesson["cells"]:
        if cell["cell_type"] == "markdown":
            text = course.source(cell)
            for name, place in places.items():
                text = text.replace(f"]({name}", f"]({place}")
            cell["source"] = text.splitlines(keepends=True)


def _announce(lesson: Notebook, earlier: list[str], is_newer: bool, others: list[str]) -> None:
    """Start the lesson with a note, since JupyterLab's log soon hides the terminal's report."""
    if not earlier:
        return
    note = _("**This is a new copy.** Your earlier work is unchanged, in {files}.")
    if is_newer:
        note = _("**This is a newer edition.** Your earlier work is unchanged, in {files}.")
    note = "> " + note.format(files=_links(earlier))
    if others:
        note += "\n>\n> " + _(
            "Other lessons have newer editions too: {files}.", files=_links(others)
        )
    cell = {"cell_type": "markdown", "id": "edition-note", "metadata": {}, "source": note}
    lesson["cells"].insert(0, cell)


def _links(paths: list[str]) -> str:
    escaped = (re.sub(r"[^\w ./-]", lambda found: f"&#{ord(found[0])};", path) for path in paths)
    return ", ".join(
        f"[{text}]({quote(os.fsencode(path))})" for text, path in zip(escaped, paths, strict=True)
    )
