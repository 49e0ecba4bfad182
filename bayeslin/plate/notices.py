"""A notice in the picture about the points and curves that lie outside its limits."""

import numpy as np
from matplotlib.axes import Axes

from ..locale import ngettext
from . import marks
from .style import Ink

_CURVES = {"_estimate", "_sample", "_rival"}


def outside(ax: Axes, ink: Ink) -> None:
    """Count the points outside the limits, and the curves of which more than half is outside."""
    if ax.get_autoscaley_on():
        return
    (left, right), (bottom, top) = sorted(ax.get_xlim()), sorted(ax.get_ylim())
    points = curves = 0
    for line in ax.lines:
        if (role := line.get_label()) == "_data" or role in _CURVES:
            x, y = np.asarray(line.get_xdata()), np.asarray(line.get_ydata())
            across, away = (left <= x) & (x <= right), (y < bottom) | (y > top)
            if role == "_data":
                points += int((away | ~across).sum())
            elif len(x) > 20:  # so few vertices say little about what lies between them
                which = np.cumsum(np.isnan(x))  # one line may hold several curves
                hidden, total = np.bincount(which, away & across), np.bincount(which, across)
                curves += int((2 * hidden > total).sum())
    lines = []
    if points:
        lines.append(ngettext("{count} point off the plot", "{count} points off the plot", points))
    if curves:
        lines.append(
            ngettext(
                "{count} curve mostly off the plot", "{count} curves mostly off the plot", curves
            )
        )
    if lines:
        marks.remark(ax, "\n".join(lines), ink)
