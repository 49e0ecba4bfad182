"""Editing points from the keyboard."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..locale import N_, _
from ..plate.drawing import ReusableFigure
from ..plate.marks import point_lines
from . import points
from .points import Changes

HELP = N_("N and P choose a point, arrows move it (Shift: far), A adds one, Delete removes it.")
_CHOSEN = N_("Point {number} of {count}: x = {x:.6g}, t = {t:.6g}.")
_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowDown": (0, -1), "ArrowUp": (0, 1)}


class Keys:
    """Keeps one point chosen, and turns keys into changes to it."""

    def __init__(self, drawing: ReusableFigure) -> None:
        self._drawing = drawing
        self._index: int | None = None

    def handle(self, key: str, far: bool, settings: Mapping[str, Any]) -> Changes:
        """The changes that one key makes."""
        ax, shown = self._shown()
        if ax is None:
            return {}
        index, order = self._index, np.argsort(shown[:, 0], kind="stable").tolist()
        line = point_lines(ax)[0]
        if key == "a":
            self._index = len(shown)
            return points.add(settings, line, points.place(ax, ax.bbox.get_points().mean(0)))
        if index is None or index >= len(shown):  # the first key only chooses a point
            self._index = order[-(key == "p")] if order else None
        elif key in ("n", "p"):
            self._index = order[(order.index(index) + (1 if key == "n" else -1)) % len(order)]
        elif key in _ARROWS:
            by = np.multiply(ax.bbox.size, _ARROWS[key]) * (0.1 if far else 0.01)
            return points.move(settings, index, points.shifted(ax, shown[index].tolist(), by))
        elif key in ("Delete", "Backspace"):
            self._index = None
            return points.remove(settings, line, index)
        return {}

    def cursor(self) -> tuple[list[float], str]:
        """Where the chosen point is, in figure pixels, and that in words."""
        ax, shown = self._shown() if self._index is not None else (None, [])
        if ax is None or (index := self._index) is None or index >= len(shown):
            return [], ""
        x, t = shown[index]
        words = _(_CHOSEN, number=index + 1, count=len(shown), x=x, t=t)
        return ax.transData.transform([x, t]).tolist(), words

    def _shown(self) -> tuple[Axes | None, Any]:
        for ax in self._drawing.figure.axes[::-1]:  # the last panel has the most points
            for line in point_lines(ax):
                return ax, np.asarray(line.get_xydata())
        return None, []
