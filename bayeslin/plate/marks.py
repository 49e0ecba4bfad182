"""Marks that many figures share. Each adds ordinary matplotlib artists to an axes."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import contourpy
import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform, TransformedPath
from numpy.typing import ArrayLike

from ..arrays import Array
from ..locale import lines
from .style import Ink

MANY_POINTS = 400  # more points than this would hide what is behind them
_colors = cache(mpl.colormaps.get_cmap)  # it copies the map each time
_ANY_PATH = TransformedPath(Path.unit_rectangle(), IdentityTransform())


class Curve(Line2D):
    """A line that also says what the pointer can do with it."""

    counter: str = ""  # if it shows data points that can be edited: the control that counts them
    drags: tuple[str, str] | None = None  # the controls that a drag sets, along x and along y


def style_of(ink: Ink, role: str) -> dict[str, Any]:
    """The line style of a role, with the role as its label. Roles differ by more than color."""
    styles: dict[str, dict[str, Any]] = {
        "estimate": {"color": ink.estimate},
        "sample": {"color": ink.estimate, "lw": 1},
        "truth": {"color": ink.truth, "ls": (0, (5, 1.5)), "lw": 1.8},
        "rival": {"color": ink.data, "ls": (0, (4, 1.2, 1, 1.2)), "lw": 1.6},
        "guide": {"color": ink.guide, "ls": ":", "lw": 1.3},
        "chosen": {"color": ink.ink, "lw": 1.2},
        "data": {"color": ink.data, "ls": "", "marker": "o", "mfc": "none", "mew": 1.5, "ms": 7},
        "best": {"color": ink.ink, "ls": "", "marker": "*", "mfc": ink.paper, "ms": 14},
    }
    return styles[role] | {"label": f"_{role}"}


def scaled(style: Mapping[str, Any]) -> dict[str, Any]:
    """Scale line widths and marker sizes, which are written for the base style, to this one."""
    line, marker = mpl.rcParams["lines.linewidth"] / 2, mpl.rcParams["lines.markersize"] / 6
    by = {"lw": line, "ms": marker, "mew": marker}
    given = {"mew": 1, **style} if "marker" in style else style
    return {key: value * by[key] if key in by else value for key, value in given.items()}


def _add(ax: Axes, artist: Artist) -> None:
    artist.set_clip_path(_ANY_PATH)  # this stops the axes from computing a clip path, which is slow
    ax.add_artist(artist)
    artist.set_clip_path(None)
    artist.set_clip_box(ax.bbox)


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> Curve:
    """Like `plot` for axes with set limits, in half its time. Each column of `y` is a curve."""
    x, y = np.atleast_1d(x), np.atleast_1d(y)
    if y.ndim == 2:  # one line with gaps costs far less than several lines
        x = np.tile(np.append(x, np.nan), y.shape[1])
        y = np.vstack([y, np.full(y.shape[1], np.nan)]).ravel("F")
    _add(ax, drawn := Curve(x, y, **scaled(style)))
    return drawn


def line(ax: Axes, x: ArrayLike, y: ArrayLike, ink: Ink, role: str, **changes: Any) -> Curve:
    """A `curve` in the style of its role, such as "estimate" or "truth", with any changes."""
    return curve(ax, x, y, **style_of(ink, role) | changes)


def series(ax: Axes, x: ArrayLike, y: Array, ink: Ink, **style: Any) -> None:
    """Each column of `y` in another color than its neighbors'."""
    for first, color in enumerate(ink.series[: y.shape[1]]):
        curve(ax, x, y[:, first :: len(ink.series)], color=color, **style)


def remark(ax: Axes, text: str, ink: Ink, x: float = 0.015, y: float = 0.025) -> Text:
    """A short text on the background color, in the corner of the axes that (x, y) is nearest."""
    patch = {"fc": ink.paper, "ec": "none", "alpha": 0.85, "pad": 1.5}
    sides: Any = {"ha": "left" if x < 0.5 else "right", "va": "bottom" if y < 0.5 else "top"}
    place: Any = {"transform": ax.transAxes, "in_layout": False}
    place["linespacing"] = lines.tight_spacing(text)
    return ax.text(x, y, text, size="small", bbox=patch, **sides, **place)


def band(ax: Axes, x: Array, low: ArrayLike, high: ArrayLike, color: str, label: str = "") -> None:
    """Like `fill_between`, in a fraction of its time."""
    outline = np.empty((2, len(x), 2))
    outline[:, :, 0], outline[0, :, 1], outline[1, :, 1] = x, low, high
    path = Path(np.concatenate([outline[0], outline[1, ::-1]]))
    _add(ax, PathPatch(path, facecolor=color, linewidth=0, label=label))


def points(ax: Axes, x: Array, t: Array, ink: Ink, counter: str = "") -> None:
    """The data. If they are many, they are drawn small, faint, and under the curves."""
    size = float(np.clip(50 / np.sqrt(len(x) + 1), 1.5, 7))
    style = style_of(ink, "data") | {"ms": size, "mew": size / 4.7, "zorder": 2.2}
    if len(x) > MANY_POINTS:
        style |= {"zorder": 1.5, "alpha": max(np.sqrt(MANY_POINTS / len(x)), 0.2)}
    curve(ax, x, t, **style).counter = counter


def draggable(mark: Curve, x: str = "", y: str = "") -> None:
    """Let the pointer move a line or a marker, and with it the controls named for each axis.

    A logarithmic control is taken to be plotted as its natural logarithm.
    """
    mark.drags = x, y


def point_lines(ax: Axes) -> list[Curve]:
    """The lines that show data points and have a `counter`."""
    return [line for line in ax.lines if isinstance(line, Curve) and line.counter]


def handles(ax: Axes) -> dict[Curve, tuple[str, str]]:
    """The draggable lines, each with the controls that it sets."""
    return {line: line.drags for line in ax.lines if isinstance(line, Curve) and line.drags}


def vertical(ax: Axes, x: float, **style: Any) -> Curve:
    """A vertical line across the axes."""
    return curve(ax, [x, x], [0, 1], transform=ax.get_xaxis_transform(), **style)


def image(ax: Axes, values: Array, low: float = 0, high: float = 1) -> None:
    """Values at the middles of an even grid of cells that fills the axes; rows run upward."""
    extent = (*ax.get_xlim(), *ax.get_ylim())
    picture = AxesImage(
        ax, cmap=_colors(mpl.rcParams["image.cmap"]), norm=Normalize(low, high),
        interpolation="bilinear", origin="lower", extent=extent,
    )  # fmt: skip
    picture.set_data(values)
    _add(ax, picture)


def x_grid(ax: Axes, count: int) -> Array:
    """`count` even steps along the x axis."""
    low, high = ax.get_xlim()
    return np.linspace(low, high, count)


def cell_centers(limits: tuple[float, float], count: int) -> Array:
    """The middles of `count` even cells, for `image`."""
    return limits[0] + (np.arange(count) + 0.5) * (limits[1] - limits[0]) / count


def color_bar(ax: Axes, low: float, high: float, label: str) -> None:
    """Make `ax` the color bar of an `image`. Its scale follows its y limits."""
    ramp = np.linspace(0, 1, 256)[:, None]
    ax.imshow(ramp, origin="lower", aspect="auto", extent=(0, 1, 0, 1), transform=ax.transAxes)
    ax.set(xlim=(0, 1), ylim=(low, high), xticks=[], ylabel=label)
    ax.yaxis.tick_right()
    ax.yaxis.set_label_position("right")


def contours(ax: Axes, x: Array, y: Array, z: Array, levels: Sequence[float], **style: Any) -> None:
    """Like `contour`, as one line."""
    tracer = contourpy.contour_generator(x, y, z, line_type="ChunkCombinedNan")
    traced: list[Any] = [tracer.lines(level)[0][0] for level in levels]
    gap = np.full((1, 2), np.nan)
    pieces = [part for line in traced if line is not None for part in (line, gap)]
    curve(ax, *np.vstack([gap, *pieces]).T, **style)


def zoom(usual: tuple[float, float], values: ArrayLike) -> tuple[float, float]:
    """The usual limits, widened in steps of three until they hold `values`.

    It is easier to follow a curve when the limits stay the same, so they change rarely.
    """
    (low, high), least, most = usual, np.min(values), np.max(values)
    span = high - low
    down = 3 ** np.ceil(np.log(max((high - least) / span, 1)) / np.log(3))
    up = 3 ** np.ceil(np.log(max((most - low) / span, 1)) / np.log(3))
    return float(low - span * (down - 1)), float(high + span * (up - 1))
