"""The lessons in another language, made from the English notebooks and the catalogues."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from . import course, locale, notebook_text
from .course import Notebook
from .locale import N_, _

_NOTICE = N_(
    "> This edition was translated from the English by a language model, and no native speaker has "
    "reviewed it. Where the two differ, the English is right. To correct a sentence, search for it "
    "in the folder {folder} of the course's source, change its `msgstr`, and send that change to "
    "the course's maintainers."
)


def lesson(path: Path) -> Notebook:
    """The lesson in the current language. A translated one has no outputs until it has run."""
    notebook = course.read(path)
    if locale.current() == locale.ENGLISH:
        return notebook
    messages = locale.messages(locale.current(), lessons=True)
    in_code, first = partial(messages.pgettext, path.stem[3:]), first_lines()
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            code = notebook_text.translate_code(course.source(cell), in_code)
            cell |= {"source": first + code, "outputs": [], "execution_count": None}
            first = ""
        elif text := course.source(cell):
            cell["source"] = messages.gettext(text)
    if path.name == course.START_PAGE:
        title, gap, rest = notebook["cells"][0]["source"].partition("\n\n")
        notice = _(_NOTICE, folder=f"`bayeslin/locale/{locale.current()}`")
        notebook["cells"][0]["source"] = gap.join([title, notice, rest])
    return notebook


def first_lines() -> str:
    """What a translated lesson's first code cell starts with, so that it works in any Jupyter."""
    return f'from bayeslin import set_language\n\nset_language("{locale.current()}")\n\n'


def with_outputs(lessons: Sequence[Notebook]) -> Iterator[tuple[Notebook, str]]:
    """Run translated lessons, a few at a time. English ones have their outputs already.

    Each comes with the cause of its failure, which is empty if it ran.
    """
    if locale.current() == locale.ENGLISH:
        yield from ((each, "") for each in lessons)
        return
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        yield from pool.map(_try_to_run, lessons)
    finally:
        pool.shutdown(cancel_futures=True)


def _try_to_run(lesson: Notebook) -> tuple[Notebook, str]:
    from nbclient.exceptions import CellExecutionError

    from . import running  # Jupyter loads slowly

    try:
        return running.run(lesson), ""
    except CellExecutionError as error:
        return lesson, f"{error.ename}: {error.evalue}"
    except (RuntimeError, KeyError) as error:  # the kernel is missing, or it died
        return lesson, str(error)
