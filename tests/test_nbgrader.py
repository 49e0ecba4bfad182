"""One problem set through nbgrader itself, by the commands of docs/teaching.md."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

FOLDER = Path(__file__).parents[1] / "problem_sets"


def test_a_set_is_released_without_solutions_and_marked(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # for alembic
    course = shutil.copytree(FOLDER, tmp_path / "course")
    homes = dict.fromkeys(["JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"], str(tmp_path))

    def nbgrader(*words):
        command = [sys.executable, "-m", "nbgrader", *words]
        done = subprocess.run(command, cwd=course, env=os.environ | homes, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    nbgrader("generate_assignment", "ps1")
    source = nbformat.read(course / "source/ps1/posterior.ipynb", 4)
    released = nbformat.read(course / "release/ps1/posterior.ipynb", 4)
    shown = "\n".join(cell.source for cell in released.cells)
    for secret in "SOLUTION", "HIDDEN", "np.linalg.inv", "import bayeslin", "*(1 mark)*":
        assert secret in nbformat.writes(source) and secret not in shown

    for student in "blank", "solved":
        for cell, original in zip(released.cells, source.cells, strict=True):
            if student == "solved" and cell.metadata.get("nbgrader", {}).get("solution"):
                cell.source = original.source
            cell.source = cell.source.replace("your student number", "20260042")
        (folder := course / "submitted" / student / "ps1").mkdir(parents=True)
        nbformat.write(released, folder / "posterior.ipynb")
    nbgrader("autograde", "ps1")

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        blank, solved = (book.find_submission("ps1", name) for name in ("blank", "solved"))
        assert blank.score == 0
        assert solved.code_score == solved.max_code_score == 15 and solved.needs_manual_grade
        book.find_grade("bound", "posterior", "ps1", "solved").manual_score = 5
        book.db.commit()
        assert book.find_submission("ps1", "solved").score == solved.max_score == 20
