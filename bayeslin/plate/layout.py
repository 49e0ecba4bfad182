"""Placing panels, legends and labels so that they fit at any page size and font size."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import ScaledTranslation

from .. import fonts
from ..locale import shown
from . import marks
from .borrowed import BorrowedAxes
from .style import Ink


def em(size: Any = "medium") -> float:
    """A font size, in inches."""
    return FontProperties(size=size).get_size_in_points() / 72


def is_narrow(figure: Any) -> bool:
    """Whether panels should go under one another."""
    return not isinstance(figure, BorrowedAxes) and figure.bbox.height > figure.bbox.width


def row(figure: Any, count: int, widths: Sequence[float] | None = None) -> Any:
    """Panels side by side, or stacked on a narrow page."""
    if is_narrow(figure):
        return figure.subplots(count, 1)
    return figure.subplots(1, count, width_ratios=widths)


def legend(figure: Any, ink: Ink, entries: Mapping[str, Any], columns: int = 0) -> None:
    """A legend above the panels, where it covers nothing. Each label has a role or a line style."""
    if isinstance(figure, BorrowedAxes) and figure.entries is not None:
        figure.entries.update(entries)
        return
    handles = [_legend_handle(ink, role) for role in entries.values()]
    labels = [shown(label) for label in entries]
    owner, place = figure, {"loc": "outside upper center"}
    if isinstance(figure, BorrowedAxes):
        if figure.inside:
            _with_fonts(figure.borrowed[0].legend(handles, labels, frameon=True))
            return
        above: Any = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "borderaxespad": 0}
        owner, place = figure.borrowed[0], above
    count = columns or len(entries)
    for ncols in dict.fromkeys(math.ceil(count / rows) for rows in range(1, count + 1)):
        drawn = _with_fonts(owner.legend(handles, labels, ncols=ncols, **place))
        if ncols == 1 or drawn.get_window_extent().width < 0.98 * owner.bbox.width:
            return
        drawn.remove()


def _with_fonts(drawn: Legend) -> Legend:
    """A label must have its font before it is measured."""
    for text in drawn.get_texts():
        fonts.add_fallback(text)
    return drawn


def _legend_handle(ink: Ink, role: Any) -> Patch | Line2D:
    if role == "band":
        return Patch(color=ink.band)
    style = marks.style_of(ink, role) if isinstance(role, str) else role
    return Line2D([], [], **marks.scaled(style))


def fixed_ylabel(ax: Axes, label: str, digits: float = 4) -> None:
    """A y label that leaves room for tick labels of `digits` digits, so it never has to move."""
    rc, right = mpl.rcParams, str(ax.yaxis.get_label_position()) == "right"
    gap = (rc["ytick.major.size"] + rc["ytick.major.pad"] + rc["axes.labelpad"]) / 72
    inches = gap + 0.53 * digits * em(rc["ytick.labelsize"])
    shift = ScaledTranslation(inches if right else -inches, 0, ax.figure.dpi_scale_trans)
    ax.set_ylabel(label)
    ax.yaxis.set_label_coords(right, 0.5, ax.transAxes + shift)


def fixed_xlabel(ax: Axes, label: str) -> None:
    """An x label at a fixed position, so that the ticks need not be measured when they change."""
    rc = mpl.rcParams
    gap = (rc["xtick.major.size"] + rc["xtick.major.pad"] + rc["axes.labelpad"]) / 72
    shift = ScaledTranslation(0, -gap - em(rc["xtick.labelsize"]), ax.figure.dpi_scale_trans)
    ax.set_xlabel(label)
    ax.xaxis.set_label_coords(0.5, 0, ax.transAxes + shift)
