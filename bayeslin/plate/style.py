"""One look for every figure, applied only while a figure is being drawn."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl


@dataclass(frozen=True)
class Ink:
    """In the book, estimates are red, the truth is green and data are blue."""

    red: str
    green: str
    blue: str
    pale: str
    gray: str = "#555555"


PALETTES = {
    "book": Ink(red="#d7191c", green="#1a9c3c", blue="#1f3fd0", pale="#fbd3d3"),
    # Okabe and Ito's vermilion and blue; black stands in for green.
    "colorblind": Ink(red="#d55e00", green="#000000", blue="#0072b2", pale="#fbe0bd"),
}

_RC: dict[Any, Any] = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],
    "mathtext.fontset": "stix",
    "text.hinting": "no_hinting",  # so that text takes the same room at every resolution
    "font.size": 14,
    "axes.titlesize": "medium",
    "axes.axisbelow": True,
    "axes.formatter.limits": (-4, 5),
    "axes.formatter.useoffset": False,
    "xtick.labelsize": "small",
    "ytick.labelsize": "small",
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": "small",
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "svg.hashsalt": "bayeslin",
}
_DRAWING = (
    "axes", "figure", "font", "grid", "image", "legend", "lines", "markers", "mathtext", "patch",
    "path", "pdf", "savefig", "scatter", "svg", "text", "xtick", "ytick",
)  # fmt: skip
_DEFAULTS = {k: mpl.rcParamsDefault[k] for k in mpl.rcParamsDefault if k.split(".")[0] in _DRAWING}
_STYLE = dict(mpl.RcParams(_DEFAULTS | _RC))
_LOCK = threading.RLock()  # rcParams are global, so two threads must not swap them at once


@contextmanager
def styled() -> Iterator[None]:
    """Set the user's style aside for ours. Unlike `rc_context`, it is quick enough for a frame."""
    with _LOCK:
        stored = dict(dict.items(mpl.rcParams))  # as its own `copy` reads it, past the slow checks
        theirs = {key: stored[key] for key, ours in _STYLE.items() if stored[key] != ours}
        mpl.rcParams.update({key: _STYLE[key] for key in theirs})
        try:
            yield
        finally:
            mpl.rcParams.update(theirs)
