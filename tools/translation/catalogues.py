"""Reading a language's .po files, and bringing them up to date with the English."""

import io
from collections.abc import Mapping
from pathlib import Path

from babel.messages import Catalog, Message, pofile

from bayeslin import files
from bayeslin.locale import po

_HEADER = "# A translation of bayeslin. docs/development.md says how to correct it."
Key = tuple[str, str | None]


def key(message: Message) -> Key:
    return message.id if isinstance(message.id, str) else message.id[0], message.context


def entries(catalogue: Catalog) -> dict[Key, Message]:
    """The messages, without the header."""
    return {key(message): message for message in catalogue if message.id}


def read(folder: Path) -> dict[str, Catalog]:
    """A language's catalogues, by the names that `extract.templates` gives them."""
    paths = sorted(folder.rglob("*.po"))
    return {path.relative_to(folder).with_suffix("").as_posix(): po.read(path) for path in paths}


def write(catalogue: Catalog, path: Path) -> None:
    """Lines are not wrapped or numbered, so a change of one sentence changes one line."""
    catalogue.header_comment, catalogue.fuzzy = _HEADER, False
    for message in entries(catalogue).values():
        message.flags &= {"fuzzy"}  # Babel takes "95% of" for a format
        # Babel reads the earlier English of a fuzzy entry back as comments.
        message.user_comments = [line for line in message.user_comments if line[:1] != "|"]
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
    current = {name: Catalog(locale) for name in templates} | existing
    _follow_moves(current, templates)
    for name, catalogue in current.items():
        earlier = dict(catalogue.obsolete)  # Babel would drop those of an earlier update
        catalogue.update(templates.get(name, Catalog()))
        catalogue.obsolete = {k: m for k, m in (earlier | catalogue.obsolete).items() if m.string}
        if len(catalogue) or catalogue.obsolete:
            write(catalogue, folder / f"{name}.po")
        else:
            (folder / f"{name}.po").unlink(missing_ok=True)


def _follow_moves(current: dict[str, Catalog], templates: Mapping[str, Catalog]) -> None:
    """Move each translation to the catalogue that now has its message."""
    wanted = {k: name for name, template in templates.items() for k in entries(template)}
    for name, catalogue in current.items():
        for old, message in entries(catalogue).items():
            places = [old] if old in wanted else []
            if not places and name not in templates:  # a renamed lesson has a new context
                places = [k for k in wanted if k[0] == old[0] and not current[wanted[k]].get(*k)]
            if places and wanted[new := places[0]] != name:
                catalogue.delete(*old)
                if not getattr(current[wanted[new]].get(*new), "string", ""):
                    current[wanted[new]].delete(*new)
                    message.context = new[1]
                    current[wanted[new]][new[0]] = message
