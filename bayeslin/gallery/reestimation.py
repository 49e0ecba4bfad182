"""The log evidence as a function of α and β, and the steps of re-estimation."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import scene
from ..core.maximize import maximize
from ..locale import N_, _, paragraph, pgettext
from ..model.remarks import peak_remark
from ..plate import Choice, Plate, Settings, layout, marks
from ..scene import Adapt, Points, Readout, panels
from ..scene.sliders import VISIBILITY

_LEVELS = np.log1p([1, 2, 4, 8, 16, 32, 64]).tolist()
_LARGE_N = Choice(N_("N ≫ M formulas"), "hidden", tuple(VISIBILITY), labels=VISIBILITY, folded=True)


def _large_n_style(s: Settings) -> dict[str, Any]:
    return {"ls": "", "marker": "D", "mfc": s.ink.ink, "mec": s.ink.paper, "ms": 6}


def _end_style(s: Settings) -> dict[str, Any]:
    return {"ls": "", "marker": "X", "mfc": s.ink.ink, "mec": s.ink.paper, "ms": 9}


def _path_style(s: Settings) -> dict[str, Any]:
    return {"color": s.ink.estimate, "marker": "o", "ms": 4, "lw": 1.6, "label": "_steps"}


def _axes(figure: Figure, s: Settings) -> Any:
    surface, fit = layout.row(figure, 2, [1.15, 1])
    surface.set(xlim=scene.log_range(s, "alpha"), ylim=scene.log_range(s, "beta"))
    surface.set(xlabel=r"$\ln\alpha$", ylabel=r"$\ln\beta$")
    surface.set_title(_("log evidence"))
    panels.curve_axes(fit, s)
    fit.set_title(_("fit after the last step, ±1 sd"))
    steps = pgettext("legend", "steps")
    entries = {steps: _path_style(s), _("last step"): _end_style(s), _("highest peak"): "best"}
    if s.large_n == "shown":
        entries[_(r"$N \gg M$ formulas")] = _large_n_style(s)
    panels.curve_legend(figure, s, entries)
    return surface, fit


def _marks(axes: Any, s: Settings) -> Readout:
    (surface, fit), model = axes, scene.fitted_model(s)
    a, b = marks.cell_centers(surface.get_xlim(), 96), marks.cell_centers(surface.get_ylim(), 96)
    evidence = model.spectrum.log_evidence(np.exp(a), np.exp(b)[:, None])
    best = maximize(model.spectrum)
    drop = (evidence.max() if best.kind == "unbounded" else best.log_evidence) - evidence
    depth = np.log1p(np.abs(drop))
    marks.image(surface, -depth, -9, 0)
    marks.contours(surface, a, b, depth, _LEVELS, color=s.ink.overlay, lw=0.7, label="_contour")

    path = bl.reestimate(model.Phi, model.centered_t, alpha=s.alpha, beta=s.beta, steps=200)
    marks.curve(surface, np.log(path.alphas), np.log(path.betas), **_path_style(s))
    dot = {"marker": "o", "color": s.ink.estimate, "mec": s.ink.overlay, "ms": 11}
    start = marks.curve(surface, np.log(s.alpha), np.log(s.beta), label="_start", **dot)
    marks.draggable(start, x="alpha", y="beta")
    # If the steps diverge, the fit uses the last one that is near the plotted range.
    inside = (np.log(path.alphas) < a[-1] + 10) & (np.log(path.betas) < b[-1] + 10)
    end = model.at(path.alphas[inside][-1], path.betas[inside][-1])
    marks.curve(surface, np.log(end.alpha), np.log(end.beta), label="_end", **_end_style(s))
    panels.predictive(fit, s, end)

    readout = {"steps": len(path.alphas) - 1, "log_evidence": end.log_evidence}
    if best.kind != "unbounded":
        readout["best_log_evidence"] = best.log_evidence
    if best.kind == "finite":
        marks.line(surface, np.log(best.alpha), np.log(best.beta), s.ink, "best")
        readout |= {"best_alpha": best.alpha, "best_beta": best.beta}
    if best.kind == "finite" and s.large_n == "shown":
        simple = bl.large_n_estimates(model.Phi, model.centered_t, alpha=best.alpha, beta=best.beta)
        marks.curve(surface, *np.log(simple), label="_large_n", **_large_n_style(s))  # on top
    outcome = "" if path.converged else N_("The iteration has not converged.")
    if path.converged and end.log_evidence < best.log_evidence - 1e-6:
        outcome = N_("The iteration stopped at a lower peak.")
    return {**readout, "note": paragraph(outcome, peak_remark(best.kind))}


PLATES = [
    Plate(
        "reestimation",
        scene.controls(25) | scene.precisions(1e-4, 0.1) | {"large_n": _LARGE_N},
        _axes,
        _marks,
        caption=N_("Re-estimating α and β from a chosen start (PRML eq. 3.92 and 3.95)"),
        description=N_("Contours of the log evidence, and the steps from the start to a peak."),
        labels={
            "steps": N_("number of steps"),
            "best_alpha": N_("best α"),
            "best_beta": N_("best β"),
        },
        size=(10, 4.8),
        stacked=(6, 8.4),
        points=Points(editable=True, adapt=Adapt()),
    )
]
