"""The `bayeslin` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from . import files, room
from .course import copy_lessons


def figures(
    names: Sequence[str], out: Path, kind: str, *, book: bool = False, **style: Any
) -> None:
    """Write the named figures, or all of them. `style` is as for `Plate.styled`."""
    from . import gallery  # matplotlib loads slowly, and --help does not need it
    from .plate.export import file_stem

    known = gallery.book() if book else gallery.plates()
    chosen = [known[name].styled(**style) for name in names or known]
    out.mkdir(parents=True, exist_ok=True)
    for number, plate in enumerate(chosen, 1):
        path = out / f"{file_stem(plate.name)}.{kind}"
        plate.save(path)
        print(f"[{number:2}/{len(chosen)}] {path}", flush=True)


def lab(page: str, options: Sequence[str]) -> None:
    """Serve the current folder in JupyterLab, open at `page`."""
    from jupyterlab.labapp import LabApp

    # In a container, root is often the only user.
    usual = ["--ip=127.0.0.1", "--allow-root", f"--LabApp.default_url=/lab/tree/{page}"]
    app: Any = LabApp
    app.launch_instance([page, "--ServerApp.root_dir=.", *usual, *options])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bayeslin", description="Bayesian linear regression, live."
    )
    parser.add_argument("--version", action="version", version=f"bayeslin {version('bayeslin')}")
    commands = parser.add_subparsers(dest="command", required=True)
    draw = commands.add_parser("figures", help="write the figures")
    draw.add_argument("names", nargs="*", metavar="NAME", help="such as 3.15 (default: all)")
    draw.add_argument(
        "--out", type=files.place, default="figures", metavar="DIR", help="default: figures"
    )
    draw.add_argument("--format", choices=["png", "svg", "pdf"], default="png")
    draw.add_argument("--book", action="store_true", help="in the book's numbers and layouts")
    draw.add_argument("--style", choices=["slide", "print"], help="either drops the caption")
    draw.add_argument("--size", nargs=2, type=float, metavar=("WIDTH", "HEIGHT"), help="in inches")
    draw.add_argument("--font", metavar="NAME", help="an installed font")
    draw.add_argument("--dpi", type=float)
    draw.add_argument("--caption", metavar="TEXT", default=..., help="in place of the figure's own")
    draw.add_argument("--no-caption", dest="caption", action="store_false", default=...)
    learn = commands.add_parser("lab", help="copy the lessons to DIR and open them in JupyterLab")
    learn.add_argument(
        "folder", nargs="?", type=files.place, default="bayeslin-lessons", metavar="DIR",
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
            style = {key: getattr(args, key) for key in ("size", "font", "dpi", "caption")}
            figures(args.names, args.out, args.format, book=args.book, name=args.style, **style)
            return 0
        if args.command == "lab":
            start, report = copy_lessons(args.folder)
            print(report, flush=True)
            os.chdir(args.folder)
    except (KeyError, ValueError) as error:
        return _fail(error.args[0])
    except OSError as error:
        return _fail(f"cannot write {error.filename}: {error.strerror}" if error.errno else error)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    # The servers run in this process, so Ctrl-C reaches them on any system.
    options = ["--no-browser"] * args.no_browser + [f"--port={args.port}"] * bool(args.port)
    if args.command == "lab":
        lab(start, options)
    else:
        room.serve(options)
    return 0


def _fail(message: object, status: int = 1) -> int:
    print(f"bayeslin: {message}", file=sys.stderr)
    return status
