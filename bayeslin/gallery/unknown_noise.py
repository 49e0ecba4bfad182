"""Learning β along with w: the normal-gamma posterior and its Student t predictions."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import scene
from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Adapt, Points, Readout, panels


def _axes(figure: Figure, s: Settings) -> Any:
    fit, noise = layout.row(figure, 2, [1.5, 1])
    panels.curve_axes(fit, s)
    panels.stretch(fit, 0.5)
    fit.set_title(_("95% predictive intervals"))
    noise.set(xlim=scene.log_range(s, "beta"), ylim=(0, 1.08), title=_("noise precision"))
    noise.set(xlabel=r"$\ln\beta$", ylabel=_("density / its maximum"))
    entries = {_("Student t"): "band", _(r"Gaussian, $\beta$ fixed"): "rival"}
    panels.curve_legend(figure, s, entries | {_("prior"): "guide", _("posterior"): "estimate"})
    return fit, noise


def _marks(axes: Any, s: Settings) -> Readout:
    (fit, noise), model = axes, scene.fitted_model(s)
    # The β slider is the prior mean of β. At that β, the weights have the precision s.alpha.
    M = s.size + 1
    prior = bl.NormalGamma(np.zeros(M), s.beta / s.alpha * np.eye(M), s.a0, s.a0 / s.beta)
    post = bl.normal_gamma_posterior(prior, model.Phi, model.centered_t)
    x = scene.grid(model)
    student, known = model.in_units(bl.student_predictive(post, model.design(x))), model.predict(x)
    low, high = student.interval(0.95)
    panels.keep_band_visible(fit, low, high, model, sds=(high[0] - low[0]) / 2 / known.std[0])
    panels.interval(fit, s, x, low, high, s.N)
    marks.line(fit, x, student.mean, s.ink, "estimate")
    panels.edges(fit, s, x, known.mean, known.interval(0.95)[1] - known.mean)
    panels.points(fit, s, model)

    for gamma, role in (prior, "guide"), (post, "estimate"):
        # The density of ln β is proportional to β^a exp(-b β); u is measured from its peak.
        u = np.linspace(-8, 5, 200) / np.sqrt(gamma.a)
        height = np.exp(gamma.a * (u - np.expm1(u)))
        marks.line(noise, np.log(gamma.a / gamma.b) + u, height, s.ink, role)
    return {
        "degrees_of_freedom": student.dof,
        "mean_beta": post.a / post.b,
        "log_evidence": bl.normal_gamma_log_evidence(prior, model.Phi, model.centered_t),
    }


_CONTROLS = scene.controls(1, alpha=3)
PLATES = [
    Plate(
        "unknown_noise",
        _CONTROLS
        | {
            "beta": replace(_CONTROLS["beta"], label=N_("guess for β")),
            "a0": Slider(N_("shape a₀"), 1, 0.5, 100, log=True, folded=True),
        },
        _axes,
        _marks,
        caption=N_("Unknown noise: the normal-gamma posterior (PRML eq. 3.113 and 3.114)"),
        description=N_(
            "One panel compares the band of the Student t with that of a Gaussian whose noise is "
            "fixed. The other shows the prior and the posterior of the logarithm of beta."
        ),
        labels={
            "degrees_of_freedom": N_("degrees of freedom"),
            "mean_beta": N_("posterior mean of β"),
        },
        size=(10, 4.6),
        stacked=(6, 7.6),
        points=Points(editable=True, adapt=Adapt()),
    )
]
