"""The `bayeslin` command."""

import argparse
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import __version__, classroom, files, jupyter_language, locale
from .editions import copy_lessons
from .language import set_language
from .locale import _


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
        _report(f"[{number:2}/{len(chosen)}] {path}")


def lab(page: str, options: Sequence[str]) -> None:
    """Serve the current folder in JupyterLab, open at `page`."""
    from jupyterlab.labapp import LabApp

    startup = str(Path(__file__).parent / "exercise" / "startup.py")
    if os.environ.get("PYTHONSTARTUP") != startup:
        os.environ["BAYESLIN_NEXT_STARTUP"] = os.environ.get("PYTHONSTARTUP", "")
        os.environ["PYTHONSTARTUP"] = startup
    # In a container, root is often the only user.
    usual = ["--ip=127.0.0.1", "--allow-root", f"--LabApp.default_url=/lab/tree/{page}"]
    app: Any = LabApp
    with tempfile.TemporaryDirectory(prefix="bayeslin-") as folder:
        usual += jupyter_language.configure_lab(Path(folder))
        app.launch_instance([page, "--ServerApp.root_dir=.", *usual, *options])


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to 65535, not {text!r}")
    return int(text)


def _text(text: str) -> str:
    """Python keeps the bytes that it cannot decode as surrogates, which no font can draw."""
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise argparse.ArgumentTypeError(f"{text!r} is not valid {sys.getfilesystemencoding()}")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bayeslin", description="Bayesian linear regression, live."
    )
    parser.add_argument("--version", action="version", version=f"bayeslin {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    draw = commands.add_parser("figures", help="write the figures")
    draw.add_argument("names", nargs="*", metavar="NAME", help="such as 3.15 (default: all)")
    draw.add_argument(
        "--out", type=files.user_path, metavar="DIR", help="default: figures, or as in figures-zh"
    )
    draw.add_argument("--format", choices=["png", "svg", "pdf"], default="png")
    draw.add_argument("--book", action="store_true", help="in the book's numbers and layouts")
    draw.add_argument("--style", choices=["slide", "print"], help="either drops the caption")
    draw.add_argument("--size", nargs=2, type=float, metavar=("WIDTH", "HEIGHT"), help="in inches")
    draw.add_argument("--font", type=_text, metavar="NAME", help="an installed font")
    draw.add_argument("--dpi", type=float, help="dots per inch")
    draw.add_argument(
        "--caption", type=_text, metavar="TEXT", default=..., help="in place of the figure's own"
    )
    draw.add_argument("--no-caption", dest="caption", action="store_false", default=...)
    learn = commands.add_parser("lab", help="copy the lessons to DIR and open them in JupyterLab")
    learn.add_argument(
        "folder", nargs="?", type=files.user_path, default="bayeslin-lessons", metavar="DIR",
        help="default: bayeslin-lessons; no file there is changed",
    )  # fmt: skip
    teach = commands.add_parser("classroom", help="serve the classroom view for a projector")
    for server in learn, teach:
        server.add_argument("--port", type=_port, help="default: the first free usual port")
        server.add_argument("--no-browser", action="store_true", help="only print the address")
    for command in draw, learn, teach:
        command.add_argument(
            "--language", choices=locale.languages(), default=locale.ENGLISH, help="default: en"
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    args = _parser().parse_args(arguments)
    # Another language has folders of its own, so that it replaces no English file.
    language = "" if args.language == locale.ENGLISH else args.language
    try:
        if language:
            set_language(language)
        if args.command == "figures":
            out = args.out or Path(f"figures-{language}" if language else "figures")
            style = {key: getattr(args, key) for key in ("size", "font", "dpi", "caption")}
            figures(args.names, out, args.format, book=args.book, name=args.style, **style)
            return 0
        if args.command == "lab":
            start, report = copy_lessons(args.folder / language, _report)
            _report(report)
            if language and not jupyter_language.language_pack():
                _report(_missing_pack())
            os.chdir(args.folder / language)
    except KeyError as error:
        return _fail(error.args[0])
    except ValueError as error:
        return _fail(error)
    except OSError as error:
        return _fail(f"cannot write {error.filename}: {error.strerror}" if error.errno else error)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    os.environ[jupyter_language.VARIABLE] = language
    # The servers run in this process, so Ctrl-C reaches them on any system.
    options = ["--no-browser"] * args.no_browser + [f"--port={args.port}"] * bool(args.port)
    if args.command == "lab":
        lab(start, options)
    else:
        classroom.serve(options)
    return 0


def _missing_pack() -> str:
    pack = f"jupyterlab-language-pack-{locale.full_code(locale.current()).replace('_', '-')}"
    return _(
        "JupyterLab's own menus stay in English until you install its language pack: {command}",
        command=f"pip install {pack}",
    )


def _report(text: str) -> None:
    """Print progress. The work goes on if the reader has gone, as in `figures | head -1`."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"  # it may lack a path's letters
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError:
        # Python flushes the output again when it exits, so that must succeed too.
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _fail(message: object, status: int = 1) -> int:
    print(f"bayeslin: {message}", file=sys.stderr)
    return status
