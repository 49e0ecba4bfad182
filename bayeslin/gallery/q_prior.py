"""The q-norm prior over two weights, and the posterior and its mode."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data, scene
from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout

_LIMITS = (-1.0, 1.0)
_ENTRIES = {
    "likelihood": N_("likelihood"),
    "mode": N_("mode"),
    "ridge": N_("mode for $q = 2$"),
    "truth": N_("true weights"),
}


def _styles(s: Settings) -> dict[str, Any]:
    return {
        "likelihood": {"color": s.ink.series[-1], "ls": "--", "lw": 1.6, "label": "_likelihood"},
        "mode": marks.style_of(s.ink, "best"),
        "ridge": marks.style_of(s.ink, "best") | {"marker": "o", "ms": 7, "label": "_ridge"},
        "truth": marks.style_of(s.ink, "best")
        | {"marker": "P", "ms": 10, "label": "_true_weights"},
    }


def _axes(figure: Figure, s: Settings) -> Any:
    axes = layout.row(figure, 2)
    for ax, title in zip(axes, [_("prior"), _("posterior")], strict=True):
        ax.set(xlim=_LIMITS, ylim=_LIMITS, aspect="equal", title=title)
        ax.set(xlabel="$w_0$", ylabel="$w_1$", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.axhline(0, color=s.ink.overlay, lw=0.6)
        ax.axvline(0, color=s.ink.overlay, lw=0.6)
    marks.curve(axes[1], -0.3, 0.5, **_styles(s)["truth"])
    layout.legend(figure, s.ink, {_ENTRIES[name]: style for name, style in _styles(s).items()})
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    x, t = scene.points(s, data.line)
    Phi, side = bl.polynomial_basis(1)(x), marks.cell_centers(_LIMITS, 101)
    w = np.stack(np.meshgrid(side, side), axis=-1)
    prior = bl.q_prior_log_density(w, alpha=s.alpha, q=s.q)
    # With a vanishing prior the posterior is the likelihood, up to a constant.
    flat = bl.posterior(bl.isotropic_prior(2, alpha=1e-12), Phi, t, beta=s.beta).log_density(w)
    for ax, log_p in zip(axes, [prior, prior + flat], strict=True):
        marks.image(ax, np.exp(z := log_p - log_p.max()))
        marks.contours(ax, side, side, z, [-4.5, -2], color=s.ink.overlay, lw=0.9, label="_contour")
    if s.N:
        likelihood = flat - flat.max()
        marks.contours(axes[1], side, side, likelihood, [-0.5], **_styles(s)["likelihood"])
    mode = bl.q_prior_mode(Phi, t, alpha=s.alpha, beta=s.beta, q=s.q)
    ridge = bl.posterior(bl.isotropic_prior(2, alpha=s.alpha), Phi, t, beta=s.beta).mean
    marks.curve(axes[1], *ridge, **_styles(s)["ridge"])
    marks.curve(axes[1], *mode, **marks.style_of(s.ink, "best"))
    peak = np.exp(bl.q_prior_log_density([0, 0], alpha=s.alpha, q=s.q))
    return {"w0": mode[0], "w1": mode[1], "zero_weights": (mode == 0).sum(), "prior_peak": peak}


PLATES = [
    Plate(
        "q_prior",
        {
            "q": Slider("q", 1, 0.5, 4),
            "N": scene.count(5),
            **scene.precisions(10, 5),
            **scene.noise_controls(0.2),
        },
        _axes,
        _marks,
        caption=N_(
            "The prior with power q (PRML eq. 3.56). A brighter color means a higher density"
        ),
        description=N_(
            "The contours of the Laplace prior have corners on the axes, and the mode of "
            "the posterior lies on one axis."
        ),
        labels={"prior_peak": N_("prior density at zero")},
        size=(8.4, 4.9),
        stacked=(5.6, 9),
    )
]
