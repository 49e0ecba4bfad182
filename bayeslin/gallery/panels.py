"""Panels that several figures share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import data
from ..core.checks import Array
from ..core.maximize import Optimum
from ..core.mixture import Mixture
from ..core.predictive import Predictive
from ..model.model import Model
from ..plate import Settings, marks
from . import labels
from .given import Given
from .scene import grid, t_limits

LIMITS = {
    "finite": "",
    "infinite_alpha": "The best α is infinite: these targets look like pure noise.",
    "infinite_beta": "The best β is infinite: these targets look free of noise.",
    "unbounded": "The fit is exact, so the evidence grows without bound as β goes to infinity.",
    "undecided": "These points are too few to decide α and β.",
}


def verdict(best: Optimum) -> str:
    """In words, why there is no ordinary peak; empty if there is one."""
    return LIMITS[best.kind]


def given_axes(ax: Axes, given: Given, low: float = -0.05, high: float = 1.05) -> None:
    """t against x in the data's own units. 0 and 1 are the ends of the data."""
    start, end = given.ends
    ax.set(xlim=(start + low * (end - start), start + high * (end - start)), ylim=given.t_limits)
    ax.locator_params(nbins=5)
    labels.inputs(ax.xaxis, given)
    labels.targets(ax.yaxis, given)


def curve_axes(ax: Axes, s: Settings, low: float = -0.05, high: float = 1.05) -> None:
    """t against x, with the true curve if there is one."""
    if s.data:
        return given_axes(ax, s.data, low, high)
    ax.set(xlim=(low, high), ylim=t_limits(s), xlabel="$x$", ylabel="$t$")
    ax.locator_params(nbins=5)
    x = np.linspace(low, high, 161)
    ax.plot(x, data.truth(x), **marks.look(s.ink, "truth"))


def curve_legend(figure: Figure, s: Settings, entries: Mapping[str, Any], columns: int = 0) -> None:
    """A key that starts with the data and the truth."""
    truth = {} if s.data else {r"$\sin 2\pi x$": "truth"}
    marks.legend(figure, s.ink, {"data": "data", **truth, **entries}, columns)


def ribbon(ax: Axes, s: Settings, x: Array, low: Array, high: Array, N: int) -> None:
    """A band. Where N points would cover it, its edges are drawn over them."""
    marks.band(ax, x, low, high, s.ink.pale)
    if N > marks.CROWD:
        marks.curve(ax, x, np.column_stack([low, high]), **marks.look(s.ink, "sample"))


def band(ax: Axes, s: Settings, x: Array, fit: Predictive | Mixture) -> None:
    """A mean, and one standard deviation to each side."""
    mean, std = fit.mean, fit.std
    ribbon(ax, s, x, mean - std, mean + std, s.N)
    marks.curve(ax, x, mean, **marks.look(s.ink, "estimate"))


def edges(ax: Axes, s: Settings, x: Array, mean: Array, reach: Array) -> None:
    """The outline of a second band, to compare with the filled one."""
    marks.curve(ax, x, np.column_stack([mean - reach, mean + reach]), **marks.look(s.ink, "rival"))


def predictive(ax: Axes, s: Settings, model: Model) -> None:
    """The band of PRML figure 3.8."""
    band(ax, s, x := grid(model), model.predict(x))
    marks.points(ax, model.x, model.t, s.ink)


def samples(ax: Axes, s: Settings, model: Model) -> None:
    """The curves of PRML figure 3.9. The normal draws are fixed, so they move smoothly."""
    x = grid(model)
    marks.curve(ax, x, model.sample(x, 5, rng=s.seed).T, **marks.look(s.ink, "sample"))
    marks.points(ax, model.x, model.t, s.ink)


def alpha_marker(ax: Axes, s: Settings) -> None:
    """A line at the current ln α. Past the end of the axis it waits there and says so."""
    at, (low, high) = np.log(s.alpha), ax.get_xlim()
    marks.draggable(marks.upright(ax, np.clip(at, low, high), color="black", lw=1.2), x="alpha")
    if not low - 1e-9 <= at <= high + 1e-9:
        text = f"ln α = {at:.1f}".replace("-", "−")
        x, side, text = (0.01, "left", f"← {text}") if at < low else (0.99, "right", f"{text} →")
        ax.text(x, 0.98, text, ha=side, va="top", size="small", transform=ax.transAxes)
