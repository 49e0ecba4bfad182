"""Panels that several figures share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from .. import data
from ..core.checks import Array
from ..core.maximize import Optimum
from ..core.mixture import Mixture
from ..core.predictive import Predictive
from ..plate import Settings, marks
from .scene import Scene, units

LIMITS = {
    "finite": "",
    "infinite_alpha": "The best α is infinite: these targets look like pure noise.",
    "infinite_beta": "The best β is infinite: these targets look free of noise.",
    "unbounded": "The fit is exact, so the evidence grows without bound as β goes to infinity.",
    "undecided": "These points are too few to decide α and β.",
}
# matplotlib ships no Chinese glyphs, so a column's name borrows a system font that has them.
_CHINESE = {"Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Heiti TC", "Microsoft YaHei"}


def verdict(best: Optimum) -> str:
    """In words, why there is no ordinary peak; empty if there is one."""
    return LIMITS[best.kind]


def label(s: Settings, column: int, *, prime: bool = False) -> dict[str, Any]:
    """Text properties that name x (column 0) or t (column 1). A user's name is never math."""
    if not (s.data and s.data.names[column]):
        return {"text": "$" + "xt"[column] + r"\prime" * prime + "$"}
    fonts = ["STIXGeneral", "DejaVu Sans", *sorted(_CHINESE & set(fontManager.get_font_names()))]
    text = s.data.names[column] + "′" * prime
    return {"text": text, "parse_math": False, "family": fonts}


def curve_axes(ax: Axes, s: Settings, low: float = -0.05, high: float = 1.05) -> None:
    """t against x, with the true curve if there is one. 0 and 1 are the ends of the data."""
    u = units(s)
    ax.set(xlim=(u.start + low * u.span, u.start + high * u.span), ylim=u.t_limits)
    ax.xaxis.label.set(**label(s, 0))
    ax.yaxis.label.set(**label(s, 1))
    ax.locator_params(nbins=5)
    if not s.data:
        x = np.linspace(low, high, 161)
        ax.plot(x, data.truth(x), **marks.look(s.ink, "truth"))


def curve_legend(figure: Figure, s: Settings, entries: Mapping[str, Any], columns: int = 0) -> None:
    """A key that starts with the data and the truth."""
    truth = {} if s.data else {r"$\sin 2\pi x$": "truth"}
    marks.legend(figure, s.ink, {"data": "data", **truth, **entries}, columns)


def band(ax: Axes, s: Settings, x: Array, fit: Predictive | Mixture, shift: float = 0) -> None:
    """A mean, and one standard deviation to each side."""
    mean, std = fit.mean + shift, fit.std
    marks.band(ax, x, mean - std, mean + std, s.ink.pale)
    marks.curve(ax, x, mean, **marks.look(s.ink, "estimate"))


def edges(ax: Axes, s: Settings, x: Array, mean: Array, reach: Array) -> None:
    """The outline of a second band, to compare with the filled one."""
    marks.curve(ax, x, np.column_stack([mean - reach, mean + reach]), **marks.look(s.ink, "rival"))


def predictive(ax: Axes, s: Settings, model: Scene) -> None:
    """The band of PRML figure 3.8."""
    band(ax, s, model.grid(), model.predict(model.grid()))
    marks.points(ax, model.x, model.t, s.ink)


def samples(ax: Axes, s: Settings, model: Scene) -> None:
    """The curves of PRML figure 3.9. The normal draws are fixed, so they move smoothly."""
    x, w = model.grid(), model.posterior.sample(5, rng=s.seed)
    marks.curve(ax, x, model.design(x) @ w.T + model.units.center, **marks.look(s.ink, "sample"))
    marks.points(ax, model.x, model.t, s.ink)


def alpha_marker(ax: Axes, s: Settings) -> None:
    """A line at the current ln α. Past the end of the axis it waits there and says so."""
    at, (low, high) = np.log(s.alpha), ax.get_xlim()
    marks.draggable(marks.upright(ax, np.clip(at, low, high), color="black", lw=1.2), x="alpha")
    if not low - 1e-9 <= at <= high + 1e-9:
        text = f"ln α = {at:.1f}".replace("-", "−")
        x, side, text = (0.01, "left", f"← {text}") if at < low else (0.99, "right", f"{text} →")
        ax.text(x, 0.98, text, ha=side, va="top", size="small", transform=ax.transAxes)
