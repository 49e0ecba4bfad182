"""The lessons, and the form in which a student receives one."""

import copy
import hashlib
import json
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]  # the JSON of an .ipynb file

_HERE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
FOLDER = _HERE / "lessons" if (_HERE / "lessons").is_dir() else _HERE.parent / "notebooks"
START_PAGE = "00_start.ipynb"


def lessons() -> list[Path]:
    """The start page, and then the lessons that it links to, in order.

    A clone may also hold a student's own notebooks.
    """
    links = "".join(map(source, read(FOLDER / START_PAGE)["cells"]))
    found = sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))
    return [path for path in found if path.name == START_PAGE or f"]({path.name})" in links]


def read(path: Path) -> Notebook:
    return json.loads(path.read_text("utf-8"))


def source(cell: dict[str, Any]) -> str:
    """A cell's text, which may be stored whole or as a list of lines."""
    return "".join(cell["source"])


def student_copy(name: str, lesson: Notebook) -> Notebook:
    """The lesson with its name and edition in the metadata, and with no cell numbered as run.

    The edition is a hash of the text and the code, so new outputs alone do not change it.
    """
    notebook = copy.deepcopy(lesson)
    content = json.dumps([source(cell) for cell in notebook["cells"]])
    edition = hashlib.sha256(content.encode()).hexdigest()[:16]
    notebook["metadata"]["bayeslin"] = {"lesson": name, "edition": edition}
    for cell in notebook["cells"]:
        for part in [cell, *cell.get("outputs", [])]:
            if "execution_count" in part:
                part["execution_count"] = None
    return notebook
