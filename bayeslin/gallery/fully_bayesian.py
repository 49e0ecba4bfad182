"""Integrating over α and β, compared with plugging in their most probable values."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import scene
from ..locale import N_, _
from ..plate import Plate, Settings, layout, marks
from ..scene import Adapt, Points, Readout, panels

_SHAPE = 2  # the smallest whole shape that gives the weights a finite prior variance
_REACH = 5  # half the range of each axis; equal scales let the eye compare the peak's two widths
_MIDDLE = {"alpha": 11.5, "beta": 6.5}  # where each axis is centered, from its slider's lower end


def _axes(figure: Figure, s: Settings) -> Any:
    fit, density = layout.row(figure, 2, [1.35, 1])
    panels.curve_axes(fit, s)
    panels.stretch(fit, 0.2)
    fit.set_title(_("predictive mean ± 1 sd"))
    density.set(xlim=(-_REACH, _REACH), ylim=(-_REACH, _REACH), aspect="equal")
    density.locator_params(nbins=5, integer=True)
    layout.fixed_xlabel(density, r"$\ln\alpha$")
    layout.fixed_ylabel(density, r"$\ln\beta$", 3)
    density.set_title(r"$p(\ln\alpha, \ln\beta \mid \mathbf{t})$")
    panels.curve_legend(
        figure,
        s,
        {_("fully Bayesian"): "band", _("peak plugged in"): "rival", _("posterior peak"): "best"},
    )
    return fit, density


def _around(s: Settings, name: str, peak: float) -> tuple[float, float]:
    """Limits that stay still until the peak comes near one of them, and then move in steps."""
    middle = scene.log_range(s, name)[0] + _MIDDLE[name]
    offset = np.log(peak) - middle
    middle += np.sign(offset) * 2 * max(0, np.ceil((abs(offset) - _REACH + 1.5) / 2))
    return middle - _REACH, middle + _REACH


def _marks(axes: Any, s: Settings) -> Readout:
    (fit, density), model = axes, scene.fitted_model(s)
    x = scene.grid(model)
    priors: Any = {
        "alpha_prior": (_SHAPE, _SHAPE / s.alpha),
        "beta_prior": (_SHAPE, _SHAPE / s.beta),
    }
    full = bl.fully_bayesian(model.Phi, model.centered_t, model.design(x), **priors)
    peak = model.at(full.alpha, full.beta)
    plugged = peak.predict(x)
    panels.band(fit, s, x, model.in_units(full.predictive), peak)
    panels.edges(fit, s, x, plugged.mean, plugged.std)
    panels.points(fit, s, model)

    density.set(xlim=_around(s, "alpha", full.alpha), ylim=_around(s, "beta", full.beta))
    alpha = np.exp(marks.cell_centers(density.get_xlim(), 96))
    beta = np.exp(marks.cell_centers(density.get_ylim(), 128))[:, None]
    log_p = model.spectrum.log_evidence(alpha, beta)
    log_p = log_p + _SHAPE * (np.log(alpha * beta) - alpha / s.alpha - beta / s.beta)
    marks.image(density, np.exp(log_p - log_p.max()))
    marks.line(density, np.log(full.alpha), np.log(full.beta), s.ink, "best", ms=7, mew=0.6)
    return {
        "peak_alpha": full.alpha,
        "peak_beta": full.beta,
        "largest_sd_ratio": (full.predictive.std / plugged.std).max(),
    }


PLATES = [
    Plate(
        "fully_bayesian",
        scene.controls(3, alpha=1),
        _axes,
        _marks,
        caption=N_("Integrating over α and β (PRML eq. 3.74); the sliders set their prior means"),
        description=N_(
            "One panel compares the fully Bayesian band with the plug-in band. The other shows the "
            "posterior density of the logarithms of alpha and beta, with its highest peak marked."
        ),
        labels={
            "peak_alpha": N_("α at the peak"),
            "peak_beta": N_("β at the peak"),
            "largest_sd_ratio": N_("largest ratio, fully Bayesian sd / plug-in sd"),
        },
        size=(10, 4.6),
        stacked=(6, 8),
        points=Points(editable=True, adapt=Adapt()),
    )
]
