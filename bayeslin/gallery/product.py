"""Bayes' theorem for one number: a Gaussian prior times the likelihood of one reading."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout

_PRIOR_MEAN = 2.0
_LIMITS = (-1, 7)


def _axes(figure: Figure, s: Settings) -> Any:
    # A likelihood is not a density over w, so it has a panel and a scale of its own.
    densities, likelihood = axes = figure.subplots(2, height_ratios=[2, 1])
    densities.set(xlim=_LIMITS, ylim=(0, 1.5), ylabel=_("density"), xticklabels=[])
    likelihood.set(xlim=_LIMITS, ylim=(0, 1.1), xlabel=_("mass $w$ (kg)"))
    likelihood.set(ylabel=_("relative\nlikelihood"), yticks=[0, 1])
    layout.legend(
        figure, s.ink, {_("prior"): "truth", _("likelihood"): "rival", _("posterior"): "estimate"}
    )
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    densities, likelihood = axes
    prior = bl.Gaussian([_PRIOR_MEAN], [[s.prior_sd**2]])
    posterior = bl.posterior(prior, [[1]], [s.reading], beta=s.noise_sd**-2)
    w = np.linspace(*_LIMITS, 321)
    for gaussian, role in (prior, "truth"), (posterior, "estimate"):
        marks.line(densities, w, np.exp(gaussian.log_density(w[:, None])), s.ink, role)
    marks.line(likelihood, w, np.exp(-0.5 * ((s.reading - w) / s.noise_sd) ** 2), s.ink, "rival")
    return {
        "posterior_mean": posterior.mean[0],
        "posterior_sd": np.sqrt(posterior.covariance[0, 0]),
    }


PLATES = [
    Plate(
        "product",
        {
            "reading": Slider(N_("reading"), 3, 0, 6),
            "noise_sd": Slider(N_("noise sd"), 0.5, 0.4, 3),
            "prior_sd": Slider(N_("prior sd"), 1, 0.4, 3),
        },
        _axes,
        _marks,
        caption=N_("Bayes' theorem for one number (PRML eq. 2.116)"),
        description=N_(
            "The prior and posterior densities of a mass, above the likelihood of a "
            "reading. The posterior peaks between the other two curves, and is narrower than both."
        ),
        labels={"posterior_mean": N_("posterior mean"), "posterior_sd": N_("posterior sd")},
        size=(6.4, 4.8),
    )
]
