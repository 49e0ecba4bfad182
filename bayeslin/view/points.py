"""Adding, moving and removing a point, as changes of settings."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

Changes = dict[str, Any]


def add(settings: Mapping[str, Any], index: int, value: Sequence[float]) -> Changes:
    """A new point, after the `index` that are shown."""
    return {"edits": (*settings["edits"], ("add", index, *value)), "N": index + 1}


def move(settings: Mapping[str, Any], index: int, value: Sequence[float]) -> Changes:
    """A whole drag is one edit."""
    edits, edit = settings["edits"], ("move", index)
    if edits and edits[-1][:2] in (edit, ("add", index)):
        edits, edit = edits[:-1], edits[-1][:2]
    return {"edits": (*edits, (*edit, *value))}


def remove(settings: Mapping[str, Any], index: int) -> Changes:
    """N falls, so that no hidden point takes its place."""
    return {"edits": (*settings["edits"], ("remove", index)), "N": settings["N"] - 1}


def tagged(ax: Axes, tag: str) -> list[Line2D]:
    """The lines that a plate marked as its points, or as handles."""
    return [line for line in ax.lines if (line.get_gid() or "").split(":")[0] == tag]


def place(ax: Axes, at: Any) -> list[float]:
    """Data coordinates inside the axes, rounded to well under a pixel to keep them readable."""
    values = ax.transData.inverted().transform(np.clip(at, ax.bbox.min, ax.bbox.max))
    digits = 4 - np.floor(np.log10(np.abs(ax.viewLim.size))).astype(int)
    return [round(float(value), int(n)) for value, n in zip(values, digits, strict=True)]


def shifted(ax: Axes, value: Sequence[float], by: Any) -> list[float]:
    """`value` moved `by` pixels, as far as the edge. A coordinate that is not moved stays exact."""
    moved = place(ax, ax.transData.transform(value) + by)
    return [new if step else old for old, new, step in zip(value, moved, by, strict=True)]
