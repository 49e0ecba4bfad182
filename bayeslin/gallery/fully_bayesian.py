"""Integrating over α and β, beside plugging in their most probable values."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from ..plate import Plate, Settings, marks
from ..plate.settings import Readout
from . import panels
from .adapt import adapt
from .scene import controls, grid, log_range, scene

_SHAPE = 2  # the smallest whole shape that leaves the prior's variance finite


def _axes(figure: Figure, s: Settings) -> Any:
    fit, belief = figure.subplots(1, 2, width_ratios=[1.35, 1])
    panels.curve_axes(fit, s)
    low, high = fit.get_ylim()
    fit.set(ylim=(1.2 * low - 0.2 * high, 1.2 * high - 0.2 * low), title="predictive, ±1 sd")
    belief.set(xlim=log_range(s, "alpha"), ylim=log_range(s, "beta"))
    belief.set(xlabel=r"$\ln\alpha$", ylabel=r"$\ln\beta$")
    belief.set_title(r"$p(\ln\alpha, \ln\beta \mid \mathbf{t})$ and its peak")
    panels.curve_legend(figure, s, {"integrated": "band", "peak plugged in": "rival"})
    return fit, belief


def _marks(axes: Any, s: Settings) -> Readout:
    (fit, belief), model = axes, scene(s)
    x = grid(model)
    priors: Any = {
        "alpha_prior": (_SHAPE, _SHAPE / s.alpha),
        "beta_prior": (_SHAPE, _SHAPE / s.beta),
    }
    full = bl.fully_bayesian(model.Phi, model.targets, model.design(x), **priors)
    plugged = model.at(full.alpha, full.beta).predict(x)
    panels.band(fit, s, x, model.in_units(full.predictive))
    panels.edges(fit, s, x, plugged.mean, plugged.std)
    marks.points(fit, model.x, model.t, s.ink)

    alpha = np.exp(marks.cells(belief.get_xlim(), 96))
    beta = np.exp(marks.cells(belief.get_ylim(), 96))[:, None]
    log_p = model.spectrum.log_evidence(alpha, beta)
    log_p = log_p + _SHAPE * (np.log(alpha * beta) - alpha / s.alpha - beta / s.beta)
    marks.image(belief, np.exp(log_p - log_p.max()))
    belief.plot(np.log(full.alpha), np.log(full.beta), "+", color="black", ms=6, mew=1)
    return {
        "peak_alpha": full.alpha,
        "peak_beta": full.beta,
        "largest_sd_ratio": (full.predictive.std / plugged.std).max(),
    }


PLATES = [
    Plate(
        "fully_bayesian",
        controls(3, alpha=1),
        _axes,
        _marks,
        caption="Fully Bayesian (PRML eq. 3.74), with Gamma hyperpriors: shape 2, means α and β",
        description="The integrated band is wider than the plug-in band until there are many data.",
        size=(10, 4.6),
        editable=True,
        adapt=adapt,
    )
]
