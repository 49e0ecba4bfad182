"""Reading .po files, which people edit by hand, and compiling them."""

import io
import re
from collections.abc import Iterable
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

# Babel would take a line that has lost a quote, and drop a letter of it.
_LINE = re.compile(r'\s*(#.*|(msg\S+\s+)?"([^"\\]|\\.)*")?\s*')


def read(path: Path) -> Catalog:
    """A catalogue, or an error that names the line which cannot be read."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not in UTF-8; save it again in that encoding") from None
    for number, line in enumerate(text.split("\n"), 1):
        if not _LINE.fullmatch(line):
            raise ValueError(
                f"{path}, line {number}: a text must begin and end with a quote on each line. "
                r"Inside it, write a quote as \" and a new line as \n"
            )
    try:
        return pofile.read_po(io.StringIO(text), abort_invalid=True)
    except pofile.PoFileError as error:
        raise ValueError(f"{path}: {error}") from None


def compiled(paths: Iterable[Path]) -> bytes:
    """One .mo file with the entries of these .po files, apart from those marked as fuzzy."""
    merged, *others = map(read, paths)
    for message in (message for other in others for message in other if message.id):
        merged[message.id] = message
    mofile.write_mo(content := io.BytesIO(), merged)
    return content.getvalue()
