"""Finds the entries of a translation that are missing, stale, unused or unlike their English."""

import difflib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages import Catalog, Message

from . import catalogues, compare, font


def problems(folder: Path, templates: Mapping[str, Catalog]) -> Iterator[str]:
    """A line for each fault, which starts with the name of its catalogue."""
    existing = catalogues.read(folder)
    if len(codes := {each.locale_identifier for each in existing.values()}) > 1:
        yield f"*: the catalogues' headers give different languages: {sorted(map(str, codes))}"
    for name in {**templates, **existing}:
        found = existing.get(name, Catalog())
        for english, fault in _faults(templates.get(name, Catalog()), found):
            yield f"{name}: {english[:60]!r} {fault}"
    for path in folder.glob("*.ttf"):
        known = font.letters_in(path)
        for name, catalogue in existing.items():
            for message in catalogues.entries(catalogue).values():
                added = set("".join(_forms(message))) - set(catalogues.key(message)[0])
                if lacking := "".join(sorted(added - known - {"\n"})):
                    yield f"{name}: {path.name} lacks the letters {lacking!r}"


def _faults(template: Catalog, catalogue: Catalog) -> Iterator[tuple[str, str]]:
    wanted, found = catalogues.entries(template), catalogues.entries(catalogue)
    unused = [english for english, context in found if (english, context) not in wanted]
    for key in wanted:
        english, message = key[0], found.get(key)
        if message is None and (before := difflib.get_close_matches(english, unused, 1)):
            unused.remove(before[0])
            yield english, "is stale: its English has changed"
        elif message is None or not all(_forms(message)):
            yield english, "is missing"
        elif message.fuzzy:
            yield english, "is stale: correct it, and delete its mark 'fuzzy'"
        else:
            yield from ((english, fault) for fault in _mismatches(message))
    for english in unused + [catalogues.key(each)[0] for each in catalogue.obsolete.values()]:
        yield english, "is unused"


def _forms(message: Message) -> list[str]:
    return list(message.string) if message.pluralizable else [message.string or ""]


def _mismatches(message: Message) -> Iterator[str]:
    english = message.id[1] if message.pluralizable else message.id
    for translation in _forms(message):
        yield from compare.differences(english, translation)
        if translation != english:
            yield from compare.typography(translation)
        elif not message.context and re.search("([a-z]+ ){3}", english):
            yield "is still English"
