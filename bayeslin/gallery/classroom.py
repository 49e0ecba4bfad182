"""Four linked panels under one set of controls, sized for a projector."""

import math
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from ..core.maximize import maximize
from ..plate import Plate, Settings, marks
from ..plate.settings import Readout
from . import labels, panels
from .adapt import adapt
from .scene import (
    controls,
    ends,
    log_range,
    scene,
)

_KERNEL = (-0.6, 1.6)
_DEPTH = 60  # how far below its peak the evidence is shown


def _axes(figure: Figure, s: Settings) -> Any:
    mosaic: Any = [[[["band"], ["samples"]], [["kernel", "key"], ["evidence", "evidence"]]]]
    axes: Any = figure.subplot_mosaic(mosaic, width_ratios=[1.5, 1])
    axes["key"].get_gridspec().set_width_ratios([1, 0.04])
    truth = "" if s.data else "; the truth is dashed"
    for name, title in ("band", f"predictive mean, ±1 sd{truth}"), ("samples", "posterior samples"):
        panels.curve_axes(axes[name], s)
        axes[name].set_title(title)
    axes["band"].set(xlabel="", xticklabels=[])
    kernel = axes["kernel"]
    kernel.set(xlim=ends(s), ylim=ends(s), title="equivalent kernel")
    kernel.locator_params(nbins=2)
    labels.inputs(kernel.xaxis, s.data, prime=True)
    labels.inputs(kernel.yaxis, s.data)
    # Both right-hand panels are relative to their own height, so their scales never move.
    marks.color_key(axes["key"], *_KERNEL, "$k$ / median $k(x, x)$")
    axes["evidence"].set(xlim=log_range(s, "alpha"), ylim=(-_DEPTH, 0.1 * _DEPTH))
    axes["evidence"].set(title="log evidence", xlabel=r"$\ln\alpha$", ylabel="less its peak")
    for ax in axes.values():
        ax.tick_params(labelsize=14)
        for text in ax.title, ax.xaxis.label, ax.yaxis.label:
            text.set_fontsize(17)
        ax.xaxis.labelpad = -2
    axes["key"].yaxis.label.set_fontsize(14)
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    model, evidence = scene(s), axes["evidence"]
    panels.predictive(axes["band"], s, model)
    panels.samples(axes["samples"], s, model)

    Phi = model.design(marks.cells(axes["kernel"].get_xlim(), 64))
    k = bl.equivalent_kernel(model.weights, Phi, Phi, beta=s.beta)
    marks.image(axes["kernel"], k / np.median(np.diag(k)), *_KERNEL)

    ln_alpha = marks.across(evidence, 161)
    curve, here = model.spectrum.log_evidence(np.exp(ln_alpha), s.beta), model.log_evidence
    marks.curve(evidence, ln_alpha, curve - curve.max(), **marks.look(s.ink, "estimate"))
    marks.curve(evidence, [np.log(s.alpha)], [here - curve.max()], color="black", marker="o")
    panels.alpha_marker(evidence, s)
    return {"gamma": model.gamma, "log_evidence": here, "noise_sd": s.beta**-0.5}


def _maximize(s: Settings) -> tuple[dict[str, float], str]:
    """Move α and β to the optimum, or as near as the sliders go, and say which."""
    best = maximize(scene(s).spectrum)
    if best.kind == "undecided":
        return {}, panels.verdict(best)
    changes, words = {}, [panels.verdict(best)]
    for name, symbol, value in ("alpha", "α", best.alpha), ("beta", "β", best.beta):
        low, high = np.exp(log_range(s, name))
        changes[name] = min(max(value, low), high)
        if changes[name] != value:
            known = f"The best {symbol} is {value:.3g}, off the slider. " * math.isfinite(value)
            words.append(f"{known}The {symbol} slider stops at its end.")
    return changes, " ".join(words).strip() or "This is the maximum of the evidence."


PLATES = [
    Plate(
        "classroom",
        controls(25),
        _axes,
        _marks,
        description="Four linked panels: the predictive band, curves from the posterior, the "
        "equivalent kernel, and the evidence against ln alpha with the current alpha marked.",
        size=(12.6, 5.2),
        actions={"Maximize evidence": _maximize},
        editable=True,
        adapt=partial(adapt, random=True),
    )
]
