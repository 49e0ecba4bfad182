"""Check the translations against the English, or bring their catalogues up to date."""

import argparse
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError

from bayeslin import locale

from . import catalogues, check, extract, font


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.translation", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="list every fault, and fail if there is one")
    commands.add_parser("update", help="add the new messages, and mark the changed ones as fuzzy")
    starting = commands.add_parser("start", help="write empty catalogues for a new language")
    starting.add_argument("locale", help="such as de_DE")
    cutting = commands.add_parser("font", help="cut a language's font from a whole TrueType font")
    cutting.add_argument("language", choices=locale.languages()[1:])
    cutting.add_argument("whole", type=Path)
    args = parser.parse_args()
    try:
        if args.command == "font":
            print(font.make(args.whole, args.language))
        elif args.command == "start":
            _start(args.locale)
        elif args.command == "update":
            templates = extract.templates()
            for language in locale.languages()[1:]:
                catalogues.update(locale.FOLDER / language, templates)
        else:
            _check()
    except (ValueError, UnknownLocaleError) as error:
        sys.exit(str(error))


def _start(code: str) -> None:
    folder = locale.FOLDER / Locale.parse(code).language
    if folder.name in locale.languages():
        raise ValueError(f"the language {folder.name} exists already")
    catalogues.update(folder, extract.templates(), code)


def _check() -> None:
    templates = extract.templates()
    faults = [
        f"{language}/{line}"
        for language in locale.languages()[1:]
        for line in check.problems(locale.FOLDER / language, templates)
    ]
    if faults:
        raise ValueError("\n".join(faults))


if __name__ == "__main__":
    main()
