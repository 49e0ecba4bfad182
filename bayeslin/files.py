"""How every path is read and every file is written."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def place(path: str | Path) -> Path:
    """A user's path. A shell leaves the ~ in --out=~/figs alone, and Python always does."""
    return Path(os.path.expanduser(path))


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A draft that replaces `path` only once it is complete.

    It lies beside `path`: on Windows a file keeps the rights of the folder that it was made in.
    """
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path.name!r}: there is no folder {path.parent}")
    draft = path.with_name(f".draft-{secrets.token_hex(4)}{path.suffix.lower()}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.filename in (None, str(draft)) and error.errno:
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)
