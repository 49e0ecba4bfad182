"""The figures' and the tasks' Python, cut down to what they import and packed into archives.

`bayeslin/web/runtime.js` unpacks them. A module that is in no archive comes from its wheel.
"""

import gzip
import hashlib
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bayeslin import locale
from bayeslin.web import boot
from tools.translation import font

from . import HERE, distribution, languages, node, wheels

_FONTS = """
import matplotlib.font_manager  # this opens every font, to list them
touched -= {name for name in touched if "mpl-data/fonts" in name}
"""
_DRAW = """
from bayeslin import gallery
from bayeslin.web.front import FrontEnd
for plate in gallery.plates().values():
    front = FrontEnd(f"from bayeslin import gallery; explore({plate.source})")
    front.handle("[]")
"""
_SAVE = """
from bayeslin import gallery
from bayeslin.plate.export import FORMATS, render
from bayeslin.view import View
from bayeslin.web import still
for kind in FORMATS:
    render(gallery.plates()["3.29"].figure(), kind)
still.for_embedding(View(gallery.plates()["3.29"], {}))
"""
_CHECK = """
from scipy import integrate, stats
from bayeslin import exercise
from bayeslin.exercise import lesson_setup, on_page
stats.qmc.Sobol(1)  # it reads a data file, which no import would fetch
exercise.tasks()
"""
# The code that each archive must be able to run, together with the archives before it.
_USES = {
    "numerics": ["import bayeslin, gzip, scipy.optimize"],
    "figures": [_FONTS, _DRAW],
    "saving": [_SAVE],
    "tables": ["from bayeslin import data; data.co2()"],
    "statistics": [_CHECK],
}
_NEEDED_FOR = {"tables": r"\b(co2|elnino|engel|nile|stackloss)\(", "statistics": r"\bstats\b"}


def needed_by(recipe: str) -> list[str]:
    """The archives that a figure needs besides those of every figure."""
    return [name for name, pattern in _NEEDED_FOR.items() if re.search(pattern, recipe)]


def write(pyodide: Path, wheel: Path, folder: Path) -> None:
    """Write the archives into a new folder. `wheel` is bayeslin's."""
    sources = [pyodide / name for name in distribution.package_files(wheels.SCIENCE)]
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        work = Path(scratch)
        shutil.copy(wheel, work)
        listed = [*(f"/pyodide/{path.name}" for path in sources), f"/work/{wheel.name}"]
        (work / "job.json").write_text(json.dumps({"wheels": listed, "archives": _USES}), "utf-8")
        node.run(HERE / "pack.js", pyodide, work, failure="Pyodide could not draw the figures")

        folders = {name: work / name for name in [*_USES, "library"]}
        contents = _contents(folders, [*sources, wheel])
        (work / "numerics" / boot.CONTENTS.name).write_text(json.dumps(contents), "utf-8")
        scripts = (pyodide / name for name in ("pyodide.js", "pyodide.asm.js"))
        packed = {name: _joined(path) for name, path in folders.items()} | {
            "script": b"\n;".join(path.read_bytes() for path in scripts),
            "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
            "stdlib": _zipped(work / "stdlib", work / "stdlib.zip"),
        }
        (draft := work / "done").mkdir()
        for name, content in packed.items():
            # Some servers would label a name with .gz as compressed, and the browser would undo it.
            path = draft / f"{name}-{hashlib.sha256(content).hexdigest()[:10]}.bin"
            path.write_bytes(gzip.compress(content, 7, mtime=0))
        draft.rename(folder)


def write_language(assets: Path) -> list[Path]:
    """Write the current language's archive, if it needs one. Its font has only our own letters."""
    if not (contents := wheels.translation()):
        return []
    letters = font.letters_of(locale.catalogues(locale.current(), lessons=True))
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in contents.items():
            (path := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            if path.suffix == ".ttf":
                font.write_subset(locale.font_file(locale.current()), path, letters | font.SIGNS)
        (archive := assets / "language.bin").write_bytes(
            gzip.compress(_joined(Path(scratch)), mtime=0)
        )
    return [archive]


def listing(folder: Path, wheel: Path, language: list[Path]) -> dict[str, Any]:
    """What downloads.js needs. Its paths are from that script to the folders of the site."""
    packages = distribution.package_files(wheels.SCIENCE)
    root = f"../../{languages.to_root()}"
    return {
        "pyodide": f"{root}pyodide/",
        "lock": {"info": distribution.INFO, "packages": {}},
        "archives": {p.name.split("-")[0]: f"{root}python/{p.name}" for p in _files(folder)}
        | {path.stem: f"../{path.name}" for path in language},
        "language": locale.current(),
        "language_archives": [path.stem for path in language],
        "wheels": {name: f"{root}pyodide/{name}" for name in packages}
        | {wheel.name: f"../{wheel.name}"},
    }


def _contents(folders: dict[str, Path], sources: list[Path]) -> dict[str, list[str]]:
    """The modules that each archive holds, and those that only a wheel holds."""
    found = {
        name: _modules(path.relative_to(folder).as_posix() for path in _files(folder))
        for name, folder in folders.items()
    }
    packed = set().union(*found.values())
    for source in sources:
        with zipfile.ZipFile(source) as archive:
            found[source.name] = _modules(archive.namelist()) - packed
    return {name: sorted(modules) for name, modules in found.items()}


def _modules(paths: Iterable[str]) -> set[str]:
    code = (path for path in paths if path.endswith((".py", ".pyc", "-emscripten.so")))
    return {path.split(".")[0].removesuffix("/__init__").replace("/", ".") for path in code}


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _joined(folder: Path) -> bytes:
    contents = {path.relative_to(folder).as_posix(): path.read_bytes() for path in _files(folder)}
    sizes = [(path, len(content)) for path, content in contents.items()]
    return b"".join([json.dumps(sizes).encode(), b"\n", *contents.values()])


def _zipped(folder: Path, path: Path) -> bytes:
    """A zip file with no compression of its own, from which Python imports fastest."""
    with zipfile.ZipFile(path, "w") as archive:
        for member in _files(folder):
            name = zipfile.ZipInfo(member.relative_to(folder).as_posix())  # with a fixed date
            archive.writestr(name, member.read_bytes())
    return path.read_bytes()
