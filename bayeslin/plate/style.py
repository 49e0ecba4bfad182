"""How figures look: the files in styles/, applied only while a figure is being drawn."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import to_hex, to_rgb, to_rgba

from .. import fonts
from ..locale import N_
from . import internals

PALETTE_LABELS = {
    "book": N_("book"),
    "colorblind": N_("colorblind"),
    "gray": N_("gray"),
    "dark": N_("dark"),
}
PALETTES = tuple(PALETTE_LABELS)
STYLES = "slide", "print"
Rc = Mapping[Any, Any]


@cache
def style_file(name: str) -> Rc:
    """The settings in one style file."""
    path = Path(__file__).with_name("styles") / f"{name}.mplstyle"
    return dict(mpl.rc_params_from_file(path, fail_on_error=True, use_default_template=False))


@dataclass(frozen=True)
class Ink:
    """A color for each role. `ink` is that of the text, and `paper` the background."""

    data: str
    estimate: str
    truth: str
    band: str
    guide: str
    series: tuple[str, ...]
    ink: str
    paper: str
    overlay: str = "white"  # for lines over an image, whose low values are dark in every palette


def ink_for(palette: str) -> Ink:
    """The palette's colors, with the text and background colors of the current rcParams."""
    colors = mpl.rcParams["text.color"], mpl.rcParams["axes.facecolor"]
    return _ink(palette, *(c if isinstance(c, str) else to_hex(c, keep_alpha=True) for c in colors))


@cache
def _ink(palette: str, ink: str, paper: str) -> Ink:
    colors = style_file(palette)["axes.prop_cycle"].by_key()["color"]
    data, estimate, truth, band, guide, *series = ("#" + color.lstrip("#") for color in colors)
    paper = paper if to_rgba(paper)[3] else "white"
    if to_rgb(paper) != to_rgb(style_file(palette).get("axes.facecolor", "white")):
        band = to_hex(tuple(np.average([to_rgb(estimate), to_rgb(paper)], 0, [1, 3])))
    return Ink(data, estimate, truth, band, guide, tuple(series), ink, paper)


@dataclass(frozen=True)
class Style:
    """What `Plate.styled` asked for."""

    rc: Rc = field(default_factory=dict)
    captioned: bool = False  # whether a caption was asked for by name
    readout: tuple[str, ...] | None = None  # the keys that an explorer shows; None is all

    def full_rc(self, palette: Any = "book") -> Rc:
        """Every setting that affects drawing, so that the user's own rcParams have no effect."""
        return with_language_font(
            _usual(palette if palette in PALETTES else "book") | dict(self.rc)
        )


def with_language_font(rc: Rc) -> Rc:
    """The language's font comes last, so that Latin letters and digits keep their usual font."""
    if not fonts.language_fonts():
        return rc
    families = rc.get("font.family", mpl.rcParams["font.family"])
    return {**rc, "font.family": fonts.with_language(families)}


_DRAWING = (
    "axes", "figure", "font", "grid", "image", "legend", "lines", "markers", "mathtext", "patch",
    "path", "pdf", "savefig", "scatter", "svg", "text", "xtick", "ytick",
)  # fmt: skip


@cache
def _usual(palette: str) -> dict[Any, Any]:
    plain = {k: mpl.rcParamsDefault[k] for k in mpl.rcParamsDefault if k.split(".")[0] in _DRAWING}
    # A palette file lists the colors of the roles as a cycle. A user's curves keep the usual cycle.
    colors = {key: value for key, value in style_file(palette).items() if key != "axes.prop_cycle"}
    return plain | dict(style_file("base")) | colors


_LOCK = threading.RLock()  # rcParams are global, so two threads must not swap them at once


@contextmanager
def styled(rc: Rc) -> Iterator[None]:
    """Use these rcParams within the block. `rc_context` is too slow to call for every frame."""
    with _LOCK:
        stored = zip(rc.items(), internals.rc_values(rc), strict=True)
        theirs = {key: value for (key, ours), value in stored if value != ours}
        mpl.rcParams.update({key: rc[key] for key in theirs})
        try:
            yield
        finally:
            mpl.rcParams.update(theirs)
