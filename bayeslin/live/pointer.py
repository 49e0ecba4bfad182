"""What a press, a drag and a drop on the canvas do to the settings."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..plate import Integer, Plate, Slider
from ..plate.marks import DRAGS, POINTS

Changes = dict[str, Any]


@dataclass
class _Grip:
    """A point, by its place in the sequence, or the controls that a mark stands for."""

    ax: Axes
    index: int | None = None
    controls: tuple[str, ...] = ()
    fresh: bool = False


class Pointer:
    """Turns events, in figure pixels, into changes of settings."""

    def __init__(self, plate: Plate, figure: Figure) -> None:
        self._plate, self._figure = plate, figure
        self._grip: _Grip | None = None

    def hint(self) -> str:
        """What can be done, in words; empty if nothing."""
        hints = []
        if self._plate.editable:
            hints.append(
                "Click to add a point, drag to move it, double-click to remove it. "
                "N counts the points shown, yours included."
            )
        handles = [line for ax in self._figure.axes for line in _tagged(ax, DRAGS)]
        names = dict.fromkeys(name for line in handles for name in _controls(line) if name)
        if names:
            labels = ", ".join(self._plate.controls[name].label for name in names)
            hints.append(f"You can drag {labels} in the picture.")
        return " ".join(hints)

    def handle(self, event: Mapping[str, Any], settings: Mapping[str, Any]) -> Changes:
        """The changes that one event makes."""
        at, grip = np.array([event["x"], event["y"]]), self._grip
        if event["type"] in ("down", "remove"):
            return self._press(at, event, settings)
        if grip is None or grip.ax not in self._figure.axes:
            return {}
        if grip.index is None:
            return self._slide(grip, at)
        if grip.index >= settings["N"]:
            return {}
        if event["type"] == "drop" and not grip.ax.bbox.padded(event["reach"]).contains(*at):
            return self._remove(grip.index, settings)
        edits, edit = settings["edits"], ("move", grip.index)
        if edits and edits[-1][:2] in (edit, ("add", grip.index)):  # a whole drag is one edit
            edits, edit = edits[:-1], edits[-1][:2]
        return {"edits": (*edits, (*edit, *_place(grip.ax, at)))}

    def _press(self, at: Any, event: Mapping[str, Any], settings: Mapping[str, Any]) -> Changes:
        last, self._grip = self._grip, None
        for ax in self._figure.axes:
            if not ax.bbox.padded(event["reach"] / 2).contains(*at):
                continue
            data = _tagged(ax, POINTS) if self._plate.editable else []
            gaps = _offsets(data[0], at) if data else np.zeros((0, 2))
            distances = np.hypot(*gaps.T)
            if distances.min(initial=math.inf) <= event["reach"]:
                index = int(distances.argmin())
                # A double click on empty space adds one point; it does not take it back.
                double = event.get("again") and last and last.index == index and not last.fresh
                if double or event["type"] == "remove":
                    return self._remove(index, settings)
                self._grip = _Grip(ax, index)
                return {}
            if event["type"] == "remove":
                continue
            handle = min(_tagged(ax, DRAGS), key=lambda line: _distance(line, at), default=None)
            if handle and (not data or _distance(handle, at) <= event["reach"]):
                self._grip = _Grip(ax, controls=_controls(handle))
                return self._slide(self._grip, at)
            if data:
                N = len(distances)
                self._grip = _Grip(ax, N, fresh=True)
                return {"edits": (*settings["edits"], ("add", N, *_place(ax, at))), "N": N + 1}
        return {}

    def _remove(self, index: int, settings: Mapping[str, Any]) -> Changes:
        self._grip = None
        return {"edits": (*settings["edits"], ("remove", index)), "N": settings["N"] - 1}

    def _slide(self, grip: _Grip, at: Any) -> Changes:
        changes: Changes = {}
        for name, value in zip(grip.controls, _place(grip.ax, at), strict=True):
            if isinstance(control := self._plate.controls.get(name), Slider):
                value = min(
                    max(math.exp(value) if control.log else value, control.low), control.high
                )
                changes[name] = round(value) if isinstance(control, Integer) else value
        return changes


def _tagged(ax: Axes, tag: str) -> list[Line2D]:
    return [line for line in ax.lines if (line.get_gid() or "").split(":")[0] == tag]


def _controls(handle: Line2D) -> tuple[str, ...]:
    return tuple(str(handle.get_gid()).split(":")[1:])


def _offsets(line: Line2D, at: Any) -> Any:
    return line.get_transform().transform(line.get_xydata()) - at


def _distance(handle: Line2D, at: Any) -> float:
    """Measured only along the axes that the handle moves on."""
    return float(np.hypot(*_offsets(handle, at)[0] * [bool(name) for name in _controls(handle)]))


def _place(ax: Axes, at: Any) -> list[float]:
    """Data coordinates inside the axes, rounded to well under a pixel to keep them readable."""
    place = ax.transData.inverted().transform(np.clip(at, ax.bbox.min, ax.bbox.max))
    digits = 4 - np.floor(np.log10(np.abs(ax.viewLim.size))).astype(int)
    return [round(float(value), int(n)) for value, n in zip(place, digits, strict=True)]
