"""Panels that several figures share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import data
from ..arrays import Array
from ..core.mixture import Mixture
from ..core.predictive import Predictive
from ..locale import _
from ..model.model import Model
from ..plate import Settings, layout, marks
from ..plate.readout import equation
from . import axis_labels
from .problem import grid, t_limits
from .sliders import shows_truth
from .user_data import UserData


def data_axes(ax: Axes, user: UserData, low: float = -0.05, high: float = 1.05) -> None:
    """t against x in the data's own units. 0 and 1 are the ends of the data."""
    start, end = user.ends
    ax.set(xlim=(start + low * (end - start), start + high * (end - start)), ylim=user.t_limits)
    ax.locator_params(nbins=5)
    axis_labels.inputs(ax.xaxis, user)
    axis_labels.targets(ax.yaxis, user)


def curve_axes(ax: Axes, s: Settings, low: float = -0.05, high: float = 1.05) -> None:
    """t against x, with the true curve if there is one."""
    if s.data:
        return data_axes(ax, s.data, low, high)
    ax.set(xlim=(low, high), ylim=t_limits(s), xlabel="$x$")
    ax.ticklabel_format(axis="y", scilimits=(-2, 2))
    layout.fixed_ylabel(ax, "$t$", 3)
    ax.locator_params(nbins=5)
    if shows_truth(s):
        x = np.linspace(low, high, 161)
        marks.line(ax, x, data.truth(x), s.ink, "truth")


def curve_legend(figure: Figure, s: Settings, entries: Mapping[str, Any], columns: int = 0) -> None:
    """A legend that starts with the data and the truth."""
    truth = {r"$\sin 2\pi x$": "truth"} if shows_truth(s) else {}
    layout.legend(figure, s.ink, {_("data"): "data", **truth, **entries}, columns)


def keep_band_visible(
    ax: Axes, low: Array, high: Array, model: Model | None = None, sds: float = 1
) -> None:
    """Zoom out from a band that fills the panel, as a prior's does, until its edges are visible.

    If `model` has points, only its band at those points matters, `sds` standard deviations to each
    side. Under a wide prior, the band narrows there too sharply for a grid of inputs to show it.
    """
    bottom, top = ax.get_ylim()
    if not ((low < bottom).all() and (high > top).all()):
        return
    if model is not None and len(model.x):
        fit = model.predict(model.x)
        keep_band_visible(ax, fit.mean - sds * fit.std, fit.mean + sds * fit.std)
    else:
        middle, half = (bottom + top) / 2, (top - bottom) / 2
        half = marks.zoom((0, half), 1.02 * max(middle - low.min(), high.max() - middle))[1]
        ax.set_ylim(middle - half, middle + half)


def interval(ax: Axes, s: Settings, x: Array, low: Array, high: Array, N: int) -> None:
    """A band. Where N points would cover it, its edges are drawn over them."""
    marks.band(ax, x, low, high, s.ink.band)
    if N > marks.MANY_POINTS:
        marks.line(ax, x, np.column_stack([low, high]), s.ink, "sample")


def band(ax: Axes, s: Settings, x: Array, fit: Predictive | Mixture, model: Model) -> None:
    """A mean, and one standard deviation to each side. `model` is the one nearest to `fit`."""
    mean, std = fit.mean, fit.std
    keep_band_visible(ax, mean - std, mean + std, model)
    interval(ax, s, x, mean - std, mean + std, s.N)
    marks.line(ax, x, mean, s.ink, "estimate")


def edges(ax: Axes, s: Settings, x: Array, mean: Array, reach: Array) -> None:
    """The outline of a second band, to compare with the filled one."""
    marks.line(ax, x, np.column_stack([mean - reach, mean + reach]), s.ink, "rival")


def points(ax: Axes, s: Settings, model: Model) -> None:
    """The model's data points, which N counts."""
    marks.points(ax, model.x, model.t, s.ink, counter="N")


def stretch(ax: Axes, fraction: float) -> None:
    """Extend the t axis at each end by a fraction of its length."""
    low, high = ax.get_ylim()
    ax.set_ylim((1 + fraction) * low - fraction * high, (1 + fraction) * high - fraction * low)


def evidence_limits(usual: tuple[float, float], evidence: Array) -> tuple[float, float]:
    """The usual limits, widened and shifted in coarse steps to keep the peak in view."""
    peak, (low, high) = evidence.max(), usual
    span = marks.zoom((0, high - low), (peak - np.median(evidence)) / 0.7)[1]
    top = high + span / 2 * np.ceil((peak + 0.04 * span - high) / (span / 2))
    return top - (span if top == high else 1.5 * span), top  # the peak may be half a span down


def predictive(ax: Axes, s: Settings, model: Model) -> Predictive:
    """The band of PRML 3.8."""
    band(ax, s, x := grid(model), fit := model.predict(x), model)
    points(ax, s, model)
    return fit


def samples(ax: Axes, s: Settings, model: Model, fit: Predictive | None = None) -> None:
    """The curves of PRML 3.9, with the band's limits. A fixed seed makes them move smoothly."""
    x = grid(model)
    fit = fit or model.predict(x)
    keep_band_visible(ax, fit.mean - fit.std, fit.mean + fit.std, model)
    marks.line(ax, x, model.sample(x, 5, rng=s.seed).T, s.ink, "sample")
    points(ax, s, model)


def handle(ax: Axes, s: Settings, at: float, control: str) -> None:
    """A vertical line that sets a control when it is dragged."""
    marks.draggable(marks.vertical(ax, at, **marks.style_of(s.ink, "chosen")), x=control)


def marker(ax: Axes, s: Settings, control: str, symbol: str = "α", *, log: bool = True) -> None:
    """A labelled `handle`. For a value beyond the axis it stays at the end, with an arrow."""
    if s.is_default_image:
        return
    value, (low, high) = getattr(s, control), ax.get_xlim()
    at = np.log(value) if log else value
    handle(ax, s, np.clip(at, low, high), control)
    template = "← {}" if at < low - 1e-9 else "{} →" if at > high + 1e-9 else "{}"
    place = float(np.clip((at - low) / (high - low), 0, 1))
    place += 0.012 if place < 0.5 else -0.012
    marks.remark(ax, template.format(equation(symbol, value)), s.ink, place, 0.975)
