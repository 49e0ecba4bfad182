"""Reading a language's .po files, and bringing them up to date with the English."""

import io
from collections.abc import Mapping
from pathlib import Path

from babel.messages import Catalog, Message, pofile

from bayeslin import files

_HEADER = "# A translation of bayeslin. docs/development.md says how to correct it."
Key = tuple[str, str | None]


def key(message: Message) -> Key:
    return message.id if isinstance(message.id, str) else message.id[0], message.context


def entries(catalogue: Catalog) -> dict[Key, Message]:
    """The messages, without the header."""
    return {key(message): message for message in catalogue if message.id}


def read(folder: Path) -> dict[str, Catalog]:
    """A language's catalogues, by the names that `extract.templates` gives them."""
    return {
        path.relative_to(folder).with_suffix("").as_posix(): pofile.read_po(
            io.BytesIO(path.read_bytes()), abort_invalid=True
        )
        for path in sorted(folder.rglob("*.po"))
    }


def write(catalogue: Catalog, path: Path) -> None:
    """Lines are not wrapped or numbered, so a change of one sentence changes one line."""
    catalogue.header_comment, catalogue.fuzzy = _HEADER, False
    for message in entries(catalogue).values():
        message.flags &= {"fuzzy"}  # Babel takes "95% of" for a format
    content = io.BytesIO()
    pofile.write_po(content, catalogue, 0, include_previous=True, include_lineno=False)
    unused = (
        b'"Project-',
        b'"Report-',
        b'"POT-',
        b'"PO-',
        b'"Last-',
        b'"Language-',
        b'"Generated-',
    )
    header, gap, rest = content.getvalue().partition(b"\n\n")
    header = b"\n".join(line for line in header.split(b"\n") if not line.startswith(unused))
    path.parent.mkdir(parents=True, exist_ok=True)
    with files.atomic_write(path) as draft:
        draft.write_bytes((header + gap + rest).rstrip() + b"\n")


def update(folder: Path, templates: Mapping[str, Catalog], locale: str | None = None) -> None:
    """Add new messages, and mark as fuzzy the translation of each one that was changed.

    A translation whose English is gone stays at the end as a comment, until someone deletes it.
    `locale`, such as "zh_CN", is needed only for a new language.
    """
    existing = read(folder)
    locale = locale or next(each.locale_identifier for each in existing.values())
    wanted = {k: name for name, template in templates.items() for k in entries(template)}
    current = {name: existing.get(name, Catalog(locale)) for name in templates}
    for name, catalogue in existing.items():  # a message may have moved to another catalogue
        for k, message in entries(catalogue).items():
            if wanted.get(k, name) != name:
                catalogue.delete(*k)
                if not getattr(current[wanted[k]].get(*k), "string", ""):
                    current[wanted[k]].delete(*k)
                    current[wanted[k]][k[0]] = message
    for name, catalogue in current.items():
        earlier = dict(catalogue.obsolete)  # Babel would drop those of an earlier update
        catalogue.update(templates[name])
        catalogue.obsolete = {k: m for k, m in (earlier | catalogue.obsolete).items() if m.string}
        if len(catalogue) or catalogue.obsolete or name in existing:
            write(catalogue, folder / f"{name}.po")
