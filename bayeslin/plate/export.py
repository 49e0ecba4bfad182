"""Writing pictures and animations. The same figure always gives the same bytes."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

from matplotlib.animation import HTMLWriter, PillowWriter
from matplotlib.figure import Figure

from .. import files, fonts, locale
from ..locale import N_, _, shown
from .controls import Control, Slider
from .drawing import ReusableFigure
from .readout import equation
from .style import styled

# Each format, with the metadata that would make two runs differ.
FORMATS = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
MOST_FRAMES = 300
_SLOWEST, _LONGEST_GIF = 0.002, 655  # frames a second, and seconds
_ICONS = {
    "minus": "−", "fast-backward": "⇤", "step-backward": "‹", "play fa-flip-horizontal": "◀",
    "pause": "‖", "play": "▶", "step-forward": "›", "fast-forward": "⇥", "plus": "+",
}  # fmt: skip
_HEAD = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>bayeslin</title>
<style>
.animation, .animation img, .animation input { max-width: 100%; box-sizing: border-box; margin: 0; }
.anim-buttons { display: flex; flex-wrap: wrap; justify-content: center; }
</style>
"""
# The words of matplotlib's player: the names of its buttons, and its three ways to repeat.
_PLAYER_WORDS = (
    N_("Decrease speed"), N_("First frame"), N_("Previous frame"), N_("Play backwards"),
    N_("Pause"), N_("Play"), N_("Next frame"), N_("Last frame"), N_("Increase speed"),
    N_("Repetition mode"), N_("Once"), N_("Loop"), N_("Reflect"),
)  # fmt: skip


def file_stem(name: str) -> str:
    """fig_3_15 for the plate "3.15", and prml_3_8 for "PRML 3.8"."""
    stem = re.sub(r"\W", "_", name)
    return stem.lower() if name.startswith("PRML ") else f"fig_{stem}"


def render(figure: Figure, kind: str) -> bytes:
    """The figure as a png, svg or pdf file."""
    with styled(getattr(figure, "rc", {})), io.BytesIO() as buffer:
        figure.savefig(buffer, format=kind, metadata=FORMATS[kind])
        return buffer.getvalue()


def save(figure: Figure, path: str | Path) -> None:
    """Write the figure in the format that the path's ending names."""
    with files.atomic_write(_named(path, FORMATS)) as draft:
        draft.write_bytes(render(figure, draft.suffix[1:]))


def sweep_values(values: Iterable[Any]) -> list[Any]:
    """The values of a sweep, if there is a sensible number of them."""
    if not isinstance(values, Iterable):
        raise TypeError(f"values is {values!r}; give a list with one value for each frame")
    steps = list(islice(values, MOST_FRAMES + 1))
    if not 1 <= len(steps) <= MOST_FRAMES:
        raise ValueError(f"values must hold from 1 to {MOST_FRAMES} steps")
    return steps


def animate(
    drawing: ReusableFigure,
    frames: Sequence[Mapping[str, Any]],
    name: str,
    control: Control,
    path: str | Path,
    fps: float,
) -> None:
    """Write a frame or a page for each of the settings, labelled with one control's value."""
    path = _named(path, ("gif", "html", "pdf"))
    wanted = f"fps is {fps!r}; give a number of frames a second from {_SLOWEST} to 50"
    if not isinstance(fps, Real):
        raise TypeError(wanted)
    if not _SLOWEST <= fps <= 50:
        raise ValueError(wanted)
    # Equal frames in a row become one, and a GIF stores its duration in 16 bits of 10 ms each.
    if path.suffix.lower() == ".gif" and len(frames) / fps > _LONGEST_GIF:
        raise ValueError(
            f"at fps={fps}, this GIF would last over {_LONGEST_GIF} seconds; "
            "give a higher fps or fewer values, or end the name in .html"
        )
    drawing.draw(frames[0])  # fail before the writer opens, which would hide the cause
    figures = _labelled(drawing, frames, name, control)
    with files.atomic_write(path) as draft, styled(drawing.figure.rc):
        if draft.suffix == ".pdf":
            from matplotlib.backends.backend_pdf import PdfPages  # slow to load

            with PdfPages(draft, metadata=FORMATS["pdf"]) as pages:
                for figure in figures:
                    pages.savefig(figure)
            return
        html = draft.suffix == ".html"
        rate: Any = fps  # typed as int by matplotlib, which takes any number
        writer = (
            HTMLWriter(rate, embed_frames=True, embed_limit=1e4) if html else PillowWriter(rate)
        )
        with writer.saving(drawing.figure, draft, dpi=100 if html else 80):
            for figure in figures:
                writer.fig = figure  # a new one, if the axes were built again
                writer.grab_frame()
        if html:
            draft.write_text(_offline(draft.read_text(encoding="utf-8")), encoding="utf-8")


def _labelled(
    drawing: ReusableFigure, frames: Sequence[Mapping[str, Any]], name: str, control: Control
) -> Iterator[Figure]:
    """The figure for each of the settings, labelled with the control's value if necessary."""
    for settings in frames:
        drawing.draw(settings)
        figure, label = drawing.figure, _label(control, settings[name])
        repeated = any(label in text.get_text() for ax in figure.axes for text in ax.texts)
        place: Any = {"va": "bottom", "parse_math": False, "color": figure.rc["text.color"]}
        text = figure.text(0.008, 0.012, "" if repeated else label, **place)
        fonts.add_fallback(text)
        yield figure
        text.remove()


def _label(control: Control, value: Any) -> str:
    if isinstance(control, Slider) and not control.calendar:
        return equation(control.label, value)
    return f"{shown(control.label)} = {control.text(value)}"


def _offline(player: str) -> str:
    """matplotlib's player, with no web font, and with a first frame that needs no script."""
    player = re.sub(r"<link[^>]*>", "", player)
    player = re.sub(r'<i class="fa fa-([^"]+)">\s*</i>', lambda icon: _ICONS[icon[1]], player)
    first = player.split('frames[0] = "')[1].split('"')[0].replace("\\\n", "")
    notice = _("This is the first frame. To play the rest, trust this page.")
    still = f'src="{first}"><noscript><p>{notice}</p></noscript>'
    player = re.sub(r"<img ([^>]*)>", lambda img: f"<img {img[1]} {still}", player)
    if locale.current() == locale.ENGLISH:
        return _HEAD + player
    for words in _PLAYER_WORDS:
        for place in '="{}"', ">{}</label>":
            player = player.replace(place.format(words), place.format(shown(words)))
    # A browser chooses between the Chinese and the Japanese form of a letter by this tag.
    return _HEAD.replace("\n", f'\n<html lang="{locale.current()}">\n', 1) + player


def _named(path: str | Path, kinds: Iterable[str]) -> Path:
    path = files.user_path(path)
    if path.suffix.lower()[1:] not in kinds:
        raise ValueError(f"cannot write {path.name!r}; end the name in .{' or .'.join(kinds)}")
    return path
