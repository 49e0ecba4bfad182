"""Pictures and films on disk. The same figure gives the same bytes, and never half a file."""

import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from matplotlib.animation import HTMLWriter, PillowWriter
from matplotlib.figure import Figure

from .settings import describe
from .sheet import Sheet
from .style import styled

# Each format, with the metadata that would make two runs differ.
FORMATS = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
MOST_FRAMES = 300
_ICONS = {
    "minus": "−", "fast-backward": "⇤", "step-backward": "‹", "play fa-flip-horizontal": "◀",
    "pause": "‖", "play": "▶", "step-forward": "›", "fast-forward": "⇥", "plus": "+",
}  # fmt: skip


def file_stem(name: str) -> str:
    """fig_3_15 for the plate "3.15"."""
    return "fig_" + re.sub(r"\W", "_", name)


def render(figure: Figure, kind: str) -> bytes:
    """The figure as a png, svg or pdf file."""
    with styled(), io.BytesIO() as buffer:
        figure.savefig(buffer, format=kind, dpi=200, metadata=FORMATS[kind])
        return buffer.getvalue()


def save(figure: Figure, path: str | Path) -> None:
    """Write the figure in the format that the path's ending names."""
    with _whole(path, FORMATS) as draft:
        draft.write_bytes(render(figure, draft.suffix[1:]))


def film_steps(values: Iterable[Any]) -> list[Any]:
    """The values of a sweep, if there is a sensible number of them."""
    steps = list(islice(values, MOST_FRAMES + 1))
    if not 1 <= len(steps) <= MOST_FRAMES:
        raise ValueError(f"values must hold from 1 to {MOST_FRAMES} steps")
    return steps


def film(
    sheet: Sheet, frames: Sequence[Mapping[str, Any]], control: str, path: str | Path, fps: float
) -> None:
    """Write one frame for each of the settings, labelled with the value of `control`."""
    if not 0 < fps <= 50:
        raise ValueError(f"fps is {fps}; give more than 0 and at most 50 frames a second")
    with _whole(path, ("gif", "html")) as draft, styled():
        html = draft.suffix == ".html"
        rate: Any = fps  # typed as int by matplotlib, which takes any number
        writer = (
            HTMLWriter(rate, embed_frames=True, embed_limit=1e4) if html else PillowWriter(rate)
        )
        sheet.draw(frames[0])  # fail before the writer opens, which would hide the cause
        with writer.saving(sheet.figure, draft, dpi=100 if html else 80):
            for settings in frames:
                sheet.draw(settings)
                value = settings[control]
                label = value if isinstance(value, str) else describe({control: value})
                sheet.figure.text(0.008, 0.012, label, va="bottom", parse_math=False)
                writer.grab_frame()
        if html:
            draft.write_text(_offline(draft.read_text(encoding="utf-8")), encoding="utf-8")


def _offline(player: str) -> str:
    """matplotlib's player takes its button icons from a web font; put characters in their place."""
    player = re.sub(r"<link[^>]*>", "", player)
    player = re.sub(r'<i class="fa fa-([^"]+)">\s*</i>', lambda icon: _ICONS[icon[1]], player)
    return f'<!doctype html>\n<meta charset="utf-8">\n<title>bayeslin</title>\n{player}'


@contextmanager
def _whole(path: str | Path, kinds: Iterable[str]) -> Iterator[Path]:
    """A draft beside `path` that replaces it only once it is complete."""
    path = Path(path).expanduser()
    if path.suffix.lower()[1:] not in kinds:
        raise ValueError(f"cannot write {path.name!r}; end the name in .{' or .'.join(kinds)}")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path.name!r}: there is no folder {path.parent}")
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=path.parent) as folder:
        draft = Path(folder, "draft" + path.suffix.lower())
        yield draft
        draft.replace(path)
