"""The packages that the browser runs: Pyodide's own, and wheels of what Pyodide does not have."""

import zipfile
from importlib import metadata
from pathlib import Path

from bayeslin import locale
from bayeslin.locale import po

from . import ROOT

SCIENCE = ["numpy", "scipy", "matplotlib", "pandas"]
KERNEL = ["micropip", "ssl", "sqlite3", "ipython", "jedi"]


def package_files() -> list[Path]:
    """The package's files, without those of any translation."""
    found = (
        path for path in (ROOT / "bayeslin").rglob("*") if locale.FOLDER not in path.parents[1:]
    )
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)


def translation_files() -> list[Path]:
    """The current language's font and catalogues, apart from those of the lessons."""
    return [*locale.catalogues(locale.current()), *(locale.FOLDER / locale.current()).glob("font*")]


def translation() -> dict[str, bytes]:
    """What a browser's Python needs for the current language, by its path in the package."""
    language = locale.current()
    found = {path.name: path.read_bytes() for path in translation_files() if path.suffix != ".po"}
    if catalogues := locale.catalogues(language):
        found[locale.COMPILED] = po.compiled(catalogues)
    return {f"bayeslin/locale/{language}/{name}": content for name, content in found.items()}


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
        for member, content in translation().items() if name == "bayeslin" else ():
            archive.writestr(member, content)
        for member, text in about.items():
            archive.writestr(f"{stem}.dist-info/{member}", text)
    return path
