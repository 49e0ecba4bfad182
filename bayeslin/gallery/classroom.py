"""Four linked panels under one set of controls, sized for a projector."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import scene
from ..core.maximize import maximize
from ..locale import N_, _, paragraph
from ..model.remarks import peak_remark
from ..plate import Plate, Settings, layout, marks
from ..scene import Action, Adapt, Points, Readout, axis_labels, panels

_KERNEL = (-0.6, 1.6)
_DEPTH = 26  # how many powers of ten below its peak the evidence is shown


def _axes(figure: Figure, s: Settings) -> Any:
    mosaic: Any = [["band", "kernel", "evidence"], ["samples", "kernel", "evidence"]]
    ratios: Any = {"width_ratios": [2.1, 1.15, 1.15]}
    if layout.is_narrow(figure):
        mosaic, ratios = [["band", "band"], ["samples", "samples"], ["kernel", "evidence"]], {}
    axes: Any = figure.subplot_mosaic(mosaic, **ratios)
    samples = _("posterior samples, true curve") if scene.shows_truth(s) else _("posterior samples")
    for name, title in ("band", _("predictive mean, ±1 sd")), ("samples", samples):
        panels.curve_axes(axes[name], s)
        axes[name].set_title(title)
    axes["band"].set(xlabel="", xticklabels=[])
    kernel, evidence = axes["kernel"], axes["evidence"]
    kernel.set(xlim=scene.ends(s), ylim=scene.ends(s), box_aspect=1, title=_("equivalent kernel"))
    kernel.locator_params(nbins=2)
    axis_labels.inputs(kernel.xaxis, s.data, prime=True)
    axis_labels.inputs(kernel.yaxis, s.data)
    # The kernel and the evidence are divided by their own heights, so their scales are fixed.
    low, high = scene.log_range(s, "alpha")
    evidence.set(xlim=(low - 0.7, high + 0.7), ylim=(-1.05 * _DEPTH, 0.1 * _DEPTH))
    evidence.set(title=_("evidence"), xlabel=r"$\ln\alpha$", ylabel=_("evidence / its maximum"))
    evidence.set_yticks([0, -10, -20], ["1", "$10^{-10}$", "$10^{-20}$"])
    evidence.locator_params("x", nbins=4)
    if figure.bbox.width > 60 * layout.em() * figure.dpi:  # there is room for larger type
        for ax in axes.values():
            ax.tick_params(labelsize="medium", pad=5)
            for text in ax.title, ax.xaxis.label, ax.yaxis.label:
                text.set_fontsize("large")
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    model, evidence = scene.fitted_model(s), axes["evidence"]
    panels.samples(axes["samples"], s, model, panels.predictive(axes["band"], s, model))

    Phi = model.design(marks.cell_centers(axes["kernel"].get_xlim(), 64))
    k = bl.equivalent_kernel(model.weights, Phi, Phi, beta=s.beta)
    marks.image(axes["kernel"], k / np.median(np.diag(k)), *_KERNEL)

    ln_alpha, at = np.linspace(*scene.log_range(s, "alpha"), 161), np.log(s.alpha)
    curve, here = model.spectrum.log_evidence(np.exp(ln_alpha), s.beta), model.log_evidence
    curve, height = ((values - curve.max()) / np.log(10) for values in (curve, here))
    marks.curve(evidence, ln_alpha, curve, color=s.ink.estimate, label="_evidence")
    # A value below the axis is drawn at the bottom, as a triangle that points down.
    dot: Any = {"color": s.ink.ink, "marker": "o" if height > -_DEPTH else "v", "ms": 8}
    marks.curve(evidence, at, max(height, -_DEPTH), label="_current", **dot)
    panels.handle(evidence, s, at, "alpha")
    return {"gamma": model.gamma, "log_evidence": here, "noise_sd": s.beta**-0.5}


def _maximize(s: Settings) -> tuple[dict[str, float], str]:
    """Move α and β to the optimum, or as near as the sliders allow, and report which."""
    best = maximize(scene.fitted_model(s).spectrum)
    if best.kind == "undecided":
        return {}, peak_remark(best.kind)
    changes, words = {}, [peak_remark(best.kind)]
    for name, symbol, value in ("alpha", "α", best.alpha), ("beta", "β", best.beta):
        low, high = np.exp(scene.log_range(s, name))
        changes[name] = min(max(value, low), high)
        if changes[name] != value:
            if math.isfinite(value):
                words.append(_outside(symbol, value))
            words.append(N_("The {symbol} slider stops at its end.", symbol=symbol))
    return changes, paragraph(*words) or N_("This is the maximum of the evidence.")


def _outside(symbol: str, value: float) -> str:
    return N_(
        "The best {symbol} is {value:.3g}, which is outside the slider's range.",
        symbol=symbol,
        value=value,
    )


PLATES = [
    Plate(
        "classroom",
        scene.controls(25),
        _axes,
        _marks,
        description=N_(
            "Four linked panels: the predictive band, curves from the posterior, the "
            "equivalent kernel, and the evidence against ln alpha with the current alpha marked."
        ),
        size=(12.6, 5.2),
        stacked=(6, 8),
        actions={"Maximize evidence": Action(N_("Maximize evidence"), _maximize)},
        points=Points(editable=True, adapt=Adapt(keeps_seed=True)),
    )
]
