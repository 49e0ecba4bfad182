"""What a press and a drag on the canvas do to the settings."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import locale
from ..locale import N_, _
from ..plate import Integer, Plate, Slider
from ..plate.drawing import ReusableFigure
from ..plate.marks import Curve, handles, point_lines
from . import points
from .points import Changes

_EDITING = N_(
    "Click to add a point, drag to move it, double-click to remove it. "
    "N counts the points shown, yours included."
)


@dataclass(frozen=True)
class _Drag:
    """What is being dragged: a data point, by its `index`, or a handle for some `controls`."""

    panel: int  # not the axes itself, which may be built again during the drag
    pressed: Any  # where the pointer went down
    start: Any  # where the point or the handle was then
    before: Mapping[str, Any]  # the settings then
    index: int | None = None
    value: Any = (None, None)  # of the point, so that a coordinate that is not dragged stays exact
    counter: str = ""  # the control that counts the points
    is_new: bool = False  # whether this press added the point
    controls: tuple[str, ...] = ()


class Pointer:
    """Turns events, in figure pixels, into changes of settings."""

    def __init__(self, plate: Plate, drawing: ReusableFigure) -> None:
        self._plate, self._drawing = plate, drawing
        self._drag: _Drag | None = None

    def hint(self) -> str:
        """What can be done, in words; empty if nothing."""
        hints = []
        if self._plate.points.editable:
            hints.append(_(_EDITING))
        dragged = [pair for ax in self._drawing.figure.axes for pair in handles(ax).values()]
        if names := dict.fromkeys(name for pair in dragged for name in pair if name):
            labels = locale.listed(self._plate.controls[name].label for name in names)
            hints.append(_("Drag in the picture to set {labels}.", labels=labels))
        return locale.sentences(*hints)

    def handle(self, event: Mapping[str, Any], settings: Mapping[str, Any]) -> Changes:
        """The changes that one event makes: "down", "move", "remove", or "cancel" of a drag."""
        drag, panels = self._drag, self._drawing.figure.axes
        if event["type"] in ("down", "remove"):
            return self._press(np.array([event["x"], event["y"]]), event, settings)
        if drag is None or drag.panel >= len(panels):
            return {}
        if event["type"] == "cancel":
            self._drag = None
            return {
                name: drag.before[name]
                for name in (*self._plate.controls, "edits")
                if settings[name] != drag.before[name]
            }
        ax, by = panels[drag.panel], np.array([event["x"], event["y"]]) - drag.pressed
        if drag.index is None:
            return self._slide(ax, drag.controls, drag.start + by)
        if drag.index >= settings[drag.counter]:
            return {}
        return points.move(settings, drag.index, points.shifted(ax, drag.value, by))

    def _press(self, at: Any, event: Mapping[str, Any], settings: Mapping[str, Any]) -> Changes:
        last, self._drag, reach = self._drag, None, event["reach"]
        for panel, ax in enumerate(self._drawing.figure.axes):
            if not ax.bbox.padded(reach).contains(*at):
                continue
            data = point_lines(ax) if self._plate.points.editable else []
            places = _pixels(data[0]) if data else np.zeros((0, 2))
            distances = np.hypot(*(places - at).T)
            if distances.min(initial=math.inf) <= reach:
                index, line = int(distances.argmin()), data[0]
                # A double click on empty space adds one point; it does not take it back.
                double = event.get("again") and last and last.index == index and not last.is_new
                if double or event["type"] == "remove":
                    return points.remove(settings, line, index)
                value = np.asarray(line.get_xydata())[index].tolist()
                self._drag = _Drag(panel, at, places[index], settings, index, value, line.counter)
                return {}
            if event["type"] == "remove" or not ax.bbox.padded(reach / 2).contains(*at):
                continue
            found = handles(ax)
            distance = {line: _distance(line, names, at) for line, names in found.items()}
            handle = min(distance, key=distance.__getitem__, default=None)
            if handle and (held := distance[handle] <= reach) | (not data):
                # A handle may be drawn some way from the values that it stands for.
                plain = ax.transData.transform(handle.get_xydata())[0]
                start, names = plain if held else at + plain - _pixels(handle)[0], found[handle]
                start = np.where([bool(name) for name in names], start, at)
                self._drag = _Drag(panel, at, start, settings, controls=names)
                return {} if held else self._slide(ax, names, start)
            if data:
                value = points.place(ax, at)
                self._drag = _Drag(
                    panel, at, at, settings, len(places), value, data[0].counter, True
                )
                return points.add(settings, data[0], value)
        return {}

    def _slide(self, ax: Axes, names: tuple[str, ...], at: Any) -> Changes:
        changes: Changes = {}
        for name, value in zip(names, points.place(ax, at), strict=True):
            if isinstance(control := self._plate.controls.get(name), Slider):
                value = math.exp(value) if control.log else value
                value = min(max(value, control.low), control.high)
                changes[name] = round(value) if isinstance(control, Integer) else value
        return changes


def _pixels(line: Curve) -> Any:
    return line.get_transform().transform(line.get_xydata())


def _distance(handle: Curve, controls: tuple[str, str], at: Any) -> float:
    """Measured only along the axes that the handle moves on."""
    gap = _pixels(handle)[0] - at
    return float(np.hypot(*gap * [bool(name) for name in controls]))
