"""The `bayeslin` command."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
LESSONS = HERE / "lessons" if (HERE / "lessons").is_dir() else HERE.parent / "notebooks"
START_PAGE = "00_start.ipynb"


def figures(names: Sequence[str], out: Path, kind: str) -> None:
    """Write the named figures, or all of them."""
    from .gallery import plates  # matplotlib loads slowly, and --help does not need it
    from .plate.export import file_stem

    known = plates()
    chosen = [known[name] for name in names or known]
    out.mkdir(parents=True, exist_ok=True)
    for number, plate in enumerate(chosen, 1):
        path = out / f"{file_stem(plate.name)}.{kind}"
        try:
            plate.save(path)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from error  # not the draft's name
        print(f"[{number:2}/{len(chosen)}] {path}", flush=True)


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that `folder` lacks. One that is there may hold a student's work."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in sorted(LESSONS.glob("*.ipynb")):
        if not (folder / lesson.name).exists():
            draft = folder / f".{lesson.name}.draft"  # half a copy would never be replaced
            shutil.copyfile(lesson, draft)
            draft.replace(folder / lesson.name)


def lab(folder: Path, options: Sequence[str]) -> NoReturn:
    """Start JupyterLab on the start page."""
    copy_lessons(folder)
    os.chdir(folder)
    _become("jupyterlab", START_PAGE, f"--LabApp.default_url=/lab/tree/{START_PAGE}", *options)


def classroom(options: Sequence[str]) -> NoReturn:
    """Serve the classroom view alone."""
    # Voila links two icon stylesheets on a CDN, and a dead network would stall the page on them.
    local = {"headers": {"Content-Security-Policy": "style-src 'self' 'unsafe-inline' blob: data:"}}
    view = HERE / "room" / "classroom.ipynb"
    _become("voila", str(view), f"--Voila.tornado_settings={local!r}", *options)


def _become(module: str, *arguments: str) -> NoReturn:
    """Hand this process to a server, so that Ctrl-C reaches it directly."""
    os.execv(sys.executable, [sys.executable, "-m", module, *arguments])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bayeslin", description="Bayesian linear regression, live."
    )
    parser.add_argument("--version", action="version", version=f"bayeslin {version('bayeslin')}")
    commands = parser.add_subparsers(dest="command", required=True)
    draw = commands.add_parser("figures", help="write the figures")
    draw.add_argument("names", nargs="*", metavar="NAME", help="such as 3.15 (default: all)")
    draw.add_argument("--out", type=Path, default="figures", metavar="DIR", help="default: figures")
    draw.add_argument("--format", choices=["png", "svg", "pdf"], default="png")
    learn = commands.add_parser("lab", help="copy the lessons to DIR and open them in JupyterLab")
    learn.add_argument(
        "folder", nargs="?", type=Path, default="bayeslin-lessons", metavar="DIR",
        help="default: bayeslin-lessons; lessons already there are kept as they are",
    )  # fmt: skip
    teach = commands.add_parser("classroom", help="serve the classroom view for a projector")
    for server in learn, teach:
        server.add_argument("--port", type=int, help="default: the first free usual port")
        server.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    args = _parser().parse_args(arguments)
    try:
        if args.command == "figures":
            figures(args.names, args.out, args.format)
            return 0
        options = ["--no-browser"] * args.no_browser + [f"--port={args.port}"] * bool(args.port)
        if args.command == "lab":  # in a container, root is often the only user
            lab(args.folder, ["--ip=127.0.0.1", "--allow-root", *options])
        classroom(["--Voila.ip=127.0.0.1", *options])
    except KeyError as error:
        print(f"bayeslin: {error.args[0]}", file=sys.stderr)
    except OSError as error:
        print(f"bayeslin: cannot write {error.filename}: {error.strerror}", file=sys.stderr)
    except KeyboardInterrupt:
        print("bayeslin: interrupted", file=sys.stderr)
        return 130
    return 1
