"""The evidence over α and β, and the fixed-point iteration's path across it."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from ..core.maximize import maximize
from ..plate import Plate, Settings, marks
from ..plate.settings import Readout
from . import panels
from .adapt import adapt
from .scene import controls, log_range, precisions, scene

_DROPS = [1, 2, 4, 8, 16, 32, 64]
_SIMPLE: dict[str, Any] = {"ls": "", "marker": "D", "mfc": "none", "mec": "black", "ms": 8}


def _path_style(s: Settings) -> dict[str, Any]:
    return {"color": s.ink.red, "marker": "o", "ms": 4, "lw": 1.6}


def _axes(figure: Figure, s: Settings) -> Any:
    surface, fit = figure.subplots(1, 2, width_ratios=[1.15, 1])
    surface.set(xlim=log_range(s, "alpha"), ylim=log_range(s, "beta"))
    surface.set(xlabel=r"$\ln\alpha$", ylabel=r"$\ln\beta$")
    surface.set_title("log evidence: 1, 2, 4, …, 64 below its peak")
    panels.curve_axes(fit, s)
    fit.set_title("the fit where the path ends, ±1 sd")
    entries = {"path": _path_style(s), "global maximum": "best", r"$N \gg M$ formulas": _SIMPLE}
    panels.curve_legend(figure, s, entries)
    return surface, fit


def _marks(axes: Any, s: Settings) -> Readout:
    (surface, fit), model = axes, scene(s)
    a, b = marks.cells(surface.get_xlim(), 96), marks.cells(surface.get_ylim(), 96)
    evidence = model.spectrum.log_evidence(np.exp(a), np.exp(b)[:, None])
    best = maximize(model.spectrum)
    drop = (evidence.max() if best.kind == "unbounded" else best.log_evidence) - evidence
    depth = np.log1p(np.abs(drop))
    marks.image(surface, -depth, -9, 0)
    marks.contours(surface, a, b, depth, np.log1p(_DROPS).tolist(), color="white", lw=0.7)

    path = bl.reestimate(model.Phi, model.targets, alpha=s.alpha, beta=s.beta, steps=200)
    surface.plot(np.log(path.alphas), np.log(path.betas), **_path_style(s))
    (start,) = surface.plot(np.log(s.alpha), np.log(s.beta), "o", c=s.ink.red, mec="w", ms=11)
    marks.draggable(start, x="alpha", y="beta")
    # A runaway path is followed only as far as the picture goes.
    inside = (np.log(path.alphas) < a[-1] + 10) & (np.log(path.betas) < b[-1] + 10)
    end = model.at(path.alphas[inside][-1], path.betas[inside][-1])
    panels.predictive(fit, s, end)

    readout = {"steps": len(path.alphas) - 1, "log_evidence": end.log_evidence}
    if best.kind != "unbounded":
        readout["best_log_evidence"] = best.log_evidence
    if best.kind == "finite":
        simple = bl.large_n_estimates(model.Phi, model.targets, alpha=best.alpha, beta=best.beta)
        surface.plot(*np.log(simple), **_SIMPLE)
        surface.plot(np.log(best.alpha), np.log(best.beta), **marks.look(s.ink, "best"))
        readout |= {"best_alpha": best.alpha, "best_beta": best.beta}
    lower = "It stopped on a lower peak." if end.log_evidence < best.log_evidence - 1e-6 else ""
    outcome = lower if path.converged else "The iteration has not converged."
    return {**readout, "note": f"{outcome} {panels.verdict(best)}".strip()}


PLATES = [
    Plate(
        "reestimation",
        controls(25) | precisions(1e-4, 0.1),
        _axes,
        _marks,
        caption="Re-estimating α and β from a chosen start (PRML eq. 3.92, 3.95, 3.98 and 3.99)",
        description="A map of the evidence, with a path that climbs from the start to a peak.",
        size=(10, 4.8),
        editable=True,
        adapt=adapt,
    )
]
