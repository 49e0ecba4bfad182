"""Models of every size up to the chosen one, for the figures that compare them."""

import numpy as np
from matplotlib.axes import Axes

from .. import data
from ..arrays import Array
from ..locale import _
from ..model.model import Model
from ..plate import Settings
from .problem import model_of, points, term


def models(s: Settings) -> list[Model]:
    """A model of the curve-fitting points for each size of basis, from the bias alone upward."""
    x, t = points(s, data.curve_fitting)
    return [model_of(s, x, t, term(s.basis, n, s.width)) for n in range(s.size + 1)]


def size_axes(ax: Axes, s: Settings) -> None:
    """An x axis with a position for each of the `models`."""
    name = _("polynomial order") if s.basis == "polynomial" else _("basis functions")
    ticks = range(0, s.size + 1, 1 + s.size // 10)
    ax.set(xlim=(-0.5, s.size + 0.5), xticks=ticks, xlabel=name, ylim=(0, 1))


def best(log_evidence: Array) -> int:
    """The size with the highest evidence. Of sizes that are equal to rounding, the smallest."""
    return int(np.argmax(log_evidence > log_evidence.max() - 1e-5))
