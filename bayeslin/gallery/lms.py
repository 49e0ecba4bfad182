"""The least-mean-squares rule: a straight line that is updated with one point at a time."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data, scene
from ..locale import N_, _
from ..plate import Integer, Plate, Settings, Slider, layout, marks
from ..scene import Points, Readout


def _ends(s: Settings) -> dict[str, Any]:
    """The styles of the path's first and last positions."""
    style = {"ls": "", "color": s.ink.ink, "ms": 7}
    return {"start": style | {"marker": "s"}, "end": style | {"marker": "D"}}


def _axes(figure: Figure, s: Settings) -> Any:
    weights, fit = axes = layout.row(figure, 2)
    weights.set(xlabel="$w_0$", ylabel="$w_1$", title=_("weights and error contours"))
    fit.set(xlabel="$x$", ylabel="$t$", title=_("line after the last step"))
    for ax in axes:
        ax.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    entries: dict[str, Any] = {
        _("data"): "data",
        "LMS": "estimate",
        _("least-squares line"): "rival",
    }
    start, end = _ends(s).values()
    entries |= {_("least-squares weights"): "best", _("start"): start, _("end"): end}
    layout.legend(figure, s.ink, entries)
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    (weights, fit), (x, t), line = axes, scene.points(s, data.line), bl.polynomial_basis(1)
    Phi, start = line(x), np.array([0.8, -0.8])
    steps = bl.lms(np.tile(Phi, (s.passes, 1)), np.tile(t, s.passes), rate=s.rate, start=start)
    path, best = np.vstack([start, steps]), bl.least_squares(Phi, t)

    side = np.linspace(-1.05, 1.05, 61)
    away = np.stack(np.meshgrid(side, side), axis=-1) - best
    excess = np.sqrt(np.abs((away @ (Phi.T @ Phi) * away).sum(axis=-1)) / max(len(x), 1))
    levels = [0.1, 0.3, 0.6, 1]
    marks.contours(weights, side, side, excess, levels, color=s.ink.guide, lw=0.7, label="_error")
    # Weights far outside the panel are scaled down, so that their lines can still be drawn.
    shown = path / np.maximum(np.abs(path).max(axis=1, keepdims=True) / 1e4, 1)
    marks.curve(weights, *shown.T, color=s.ink.estimate, lw=1, marker=".", label="_steps")
    for (name, style), w in zip(_ends(s).items(), shown[[0, -1]], strict=True):
        marks.curve(weights, *w, label=f"_{name}", **style)
    marks.curve(weights, *best, **marks.style_of(s.ink, "best"))
    for w, role in (best, "rival"), (shown[-1], "estimate"):
        marks.line(fit, side, line(side) @ w, s.ink, role)
    marks.points(fit, x, t, s.ink, counter="N")
    distance = float(np.hypot(*path[-1] - best))
    return {
        "w0": path[-1, 0],
        "w1": path[-1, 1],
        "distance_to_least_squares": distance,
        "noise_sd_by_likelihood": np.sqrt(np.sum((t - Phi @ best) ** 2) / max(len(x), 1)),
        "note": N_("The weights diverge: the learning rate is too large.") if distance > 10 else "",
    }


PLATES = [
    Plate(
        "lms",
        {
            "rate": Slider(N_("learning rate η"), 0.2, 0.002, 2.5, log=True),
            "N": scene.count(30),
            "passes": Integer(N_("passes"), 1, 1, 3),
            **scene.noise_controls(0.2),
        },
        _axes,
        _marks,
        caption=N_("The least-mean-squares rule (PRML eq. 3.23)"),
        description=N_(
            "The path of two weights toward their least-squares values, with one step for "
            "each point, and the line that the last weights give."
        ),
        labels={
            "distance_to_least_squares": N_("distance from the least-squares weights"),
            "noise_sd_by_likelihood": N_("maximum-likelihood noise sd"),
        },
        size=(9, 4.8),
        stacked=(6, 8.4),
        points=Points(editable=True),
    )
]
