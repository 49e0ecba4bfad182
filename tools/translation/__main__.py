"""Check the translations against the English, or bring their catalogues up to date."""

import argparse
import sys
from pathlib import Path

from bayeslin import locale

from . import catalogues, check, extract, font


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.translation", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    checking = commands.add_parser("check", help="list every fault, and fail if there is one")
    checking.add_argument("part", nargs="?", default="", help="of a catalogue's name, such as 05")
    commands.add_parser("update", help="add the new messages, and mark the changed ones as fuzzy")
    starting = commands.add_parser("start", help="write empty catalogues for a new language")
    starting.add_argument("locale", help="such as de_DE")
    cutting = commands.add_parser("font", help="cut a language's font from a whole TrueType font")
    cutting.add_argument("language", choices=locale.languages()[1:])
    cutting.add_argument("whole", type=Path)
    args = parser.parse_args()
    if args.command == "font":
        print(font.make(args.whole, args.language))
        return
    templates = extract.templates()
    if args.command == "start":
        catalogues.update(locale.FOLDER / args.locale.split("_")[0], templates, args.locale)
        return
    faults = []
    for language in locale.languages()[1:]:
        folder = locale.FOLDER / language
        if args.command == "update":
            catalogues.update(folder, templates)
        else:
            found = check.problems(folder, templates)
            faults += [f"{language}/{line}" for line in found if args.part in line.split(":")[0]]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
