"""Build the web book."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from bayeslin import files, locale, set_language

from . import HERE, archives, cache, distribution, edition, languages, node, wheels

MARK = ".bayeslin-site"  # shows that a folder is ours to replace


def build(out: Path, source: str | None) -> None:
    """The old site stays until the new one is whole. `source` is where Pyodide comes from."""
    ours = (out / MARK).exists() and not (out / ".git").exists()
    if out.exists() and any(out.iterdir()) and not ours:
        raise ValueError(f"{out} holds more than a built site, which a build would replace")
    node.find()
    pyodide = distribution.fetch(source)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".site-", dir=out.parent) as scratch:
        site = Path(scratch, "site")
        _assemble(site, Path(scratch), pyodide)
        for name in MARK, ".nojekyll":  # without the second, GitHub Pages drops _static
            (site / name).touch()
        if out.exists():
            out.rename(Path(scratch, "old"))
        site.rename(out)


def _assemble(site: Path, work: Path, pyodide: Path) -> None:
    code = [path for path in wheels.package_files() if path.suffix not in (".js", ".css")]
    packers = [*HERE.glob("pack.*"), HERE / "archives.py", distribution.LOCK]
    if not (packed := cache.folder("python", [*code, *packers])).exists():
        print("Packing the Python that the pages run.", flush=True)
        archives.write(pyodide, wheels.wheel("bayeslin", work), packed)
    shutil.copytree(packed, site / "python")
    distribution.copy(pyodide, site / "pyodide")
    languages.write_fonts(site)
    english = edition.write(site, work / locale.ENGLISH, None)
    try:
        for language in languages.others():
            set_language(language)
            edition.write(site, work / language, english)
    finally:
        set_language(locale.ENGLISH)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=files.user_path, default="site", metavar="DIR")
    parser.add_argument(
        "--pyodide", metavar="SOURCE", help="a folder or a mirror's address, in place of its makers"
    )
    args = parser.parse_args()
    try:
        build(args.out.resolve(), args.pyodide)
    except ValueError as error:
        sys.exit(f"The site was not built: {error}")
    print(f"The site is in {args.out}. `make serve` shows it.")


if __name__ == "__main__":
    main()
