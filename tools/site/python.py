"""The Python that the browser runs: Pyodide, and wheels of what Pyodide does not have."""

import json
import shutil
import subprocess
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from . import HERE, ROOT

VERSION = "0.27.7"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
SCIENCE = ["numpy", "scipy", "matplotlib", "pandas"]
KERNEL = ["micropip", "ssl", "sqlite3", "ipython", "jedi"]
_RUNTIME = [
    "pyodide.js",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]


def needed_files(pyodide: Path) -> list[Path]:
    """The files of a Pyodide distribution that the site uses, or an error with the cause."""
    if not (lock := pyodide / "pyodide-lock.json").is_file():
        raise ValueError(f"{pyodide} has no {lock.name}; give the folder of Pyodide {VERSION}")
    listed = json.loads(lock.read_text("utf-8"))
    if (found := listed["info"]["version"]).split(".")[:2] != VERSION.split(".")[:2]:
        raise ValueError(f"{pyodide} holds Pyodide {found}; the site needs {VERSION}")
    names = [*SCIENCE, *KERNEL]
    for name in names:  # it grows as it goes
        if name not in listed["packages"]:
            raise ValueError(f"{lock} does not list {name}; give the full distribution")
        depends = (other.lower().replace("_", "-") for other in listed["packages"][name]["depends"])
        names += [other for other in depends if other not in names]
    paths = [
        pyodide / name for name in _RUNTIME + [listed["packages"][n]["file_name"] for n in names]
    ]
    if missing := [path.name for path in paths if not path.is_file()]:
        raise ValueError(f"{pyodide} has no {missing[0]}; give the full distribution")
    return paths


def copy(paths: Iterable[Path], folder: Path) -> None:
    folder.mkdir()
    for path in paths:
        shutil.copyfile(path, folder / path.name)


def precompile(pyodide: Path, wheel: Path, path: Path) -> bool:
    """Write the bytecode that lets a figure wake sooner. Only Pyodide itself can, under Node."""
    if not (node := shutil.which("node")):
        print("Without Node.js nothing is precompiled, so figures will wake a few seconds later.")
        return False
    done = subprocess.run([node, HERE / "precompile.js", pyodide, wheel, path], capture_output=True)
    if done.returncode:
        raise ValueError(f"Pyodide could not draw the figures:\n{done.stderr.decode()[-1500:]}")
    return True


def package_files() -> list[Path]:
    found = (ROOT / "bayeslin").rglob("*")
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)


def wheel(name: str, folder: Path) -> Path:
    """An installed package as a wheel with no requirements, since Pyodide has its own of those.

    Packing what is installed keeps a widget's Python in step with its JupyterLab extension.
    """
    found = metadata.distribution(name)
    stem = f"{name}-{found.version}"
    if name == "bayeslin":
        members = {path.relative_to(ROOT).as_posix(): path for path in package_files()}
    else:
        ours = (f for f in found.files or [] if f.parts[0] in (name, f"{name}.py"))
        plain = (f for f in ours if f.suffix not in (".pyc", ".so", ".pyd"))
        members = {f.as_posix(): Path(str(found.locate_file(f))) for f in plain}
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {found.version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    about |= {
        f.name: f.read_text("utf-8") for f in found.files or [] if f.name.startswith("LICENSE")
    }
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for member, source in members.items():
            archive.write(source, member)
        for member, text in about.items():
            archive.writestr(f"{stem}.dist-info/{member}", text)
    return path
