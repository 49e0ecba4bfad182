"""Run the lessons and store their outputs.

With arguments, such as `05 17`, only the notebooks whose names begin with those are run.
"""

import sys
from pathlib import Path

import nbformat

from bayeslin import course, running

FOLDER = Path(__file__).parents[1] / "notebooks"


def run(path: Path) -> nbformat.NotebookNode:
    """The notebook with fresh outputs, and with no metadata that an editor has added."""
    lesson = course.read(path)
    lesson["metadata"] = {"kernelspec": lesson["metadata"]["kernelspec"]}
    return running.run(lesson, path.parent)


if __name__ == "__main__":
    prefixes = tuple(sys.argv[1:]) or ""
    paths = [path for path in sorted(FOLDER.glob("*.ipynb")) if path.name.startswith(prefixes)]
    if not paths:
        sys.exit(f"No notebook in {FOLDER} has a name that begins with {' or '.join(prefixes)}.")
    for path in paths:
        nbformat.write(run(path), path)
        print(path.name, flush=True)
