"""Saying, in the picture, what its frame leaves out."""

import numpy as np
from matplotlib.axes import Axes

from . import marks
from .style import Ink

_CURVES = {"_estimate", "_sample", "_rival"}


def outside(ax: Axes, ink: Ink) -> None:
    """Count the points out of the frame, and the curves that are more out than in."""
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
            elif len(x) > 20:  # fewer places say little about what lies between them
                which = np.cumsum(np.isnan(x))  # one line may hold several curves
                curves += int(
                    (2 * np.bincount(which, away & across) > np.bincount(which, across)).sum()
                )
    parts = [f"{points} point{'s' * (points > 1)}"] * bool(points)
    parts += [f"{curves} curve{'s' * (curves > 1)} mostly"] * bool(curves)
    if parts:
        marks.remark(ax, " and\n".join(parts) + " off the plot", ink)
