"""Giving a student the lessons, without touching any file that they have."""

import shutil
from pathlib import Path

from . import files

_HERE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
FOLDER = _HERE / "lessons" if (_HERE / "lessons").is_dir() else _HERE.parent / "notebooks"
START_PAGE = "00_start.ipynb"
SUBFOLDER = "course-2"  # where the lessons go if the first course's copies have their place

_FIRST_COURSE = (
    "01_posterior", "02_predictive", "03_posterior_samples", "04_equivalent_kernel",
    "05_model_comparison", "06_evidence", "07_effective_parameters", "08_unknown_noise",
    "09_limits", "10_classroom",
)  # fmt: skip


def lessons() -> list[Path]:
    """The notebooks in order, the start page first."""
    found = sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))
    return [path for path in found if path.stem not in _FIRST_COURSE]  # left behind in a clone


def copy_lessons(folder: Path) -> tuple[str, str]:
    """Copy the lessons that `folder` lacks. Gives the start page's path in it, and a report."""
    names = [lesson.name for lesson in lessons()]
    begun = any((folder / name).exists() for name in names if name != START_PAGE)
    older = [START_PAGE, *(f"{stem}.ipynb" for stem in _FIRST_COURSE)]
    aside = not begun and any((folder / name).exists() for name in older)
    home = folder / SUBFOLDER if aside or (folder / SUBFOLDER).is_dir() else folder
    home.mkdir(parents=True, exist_ok=True)
    missing = [name for name in names if not (home / name).exists()]
    for name in reversed(missing):  # a start page alone would look like the first course's
        with files.whole(home / name) as draft:  # half a copy would never be replaced
            shutil.copyfile(FOLDER / name, draft)
    kept = len(names) - len(missing)
    report = f"Copied {len(missing)} of the course's {len(names)} notebooks to {home}."
    if not missing:
        report = f"All {len(names)} notebooks are already in {home}."
    if kept:
        report += " Those that were there are unchanged."
    if home != folder:
        report += f" Your copies of the earlier course, in {folder}, are unchanged and still run."
    return (home / START_PAGE).relative_to(folder).as_posix(), report
