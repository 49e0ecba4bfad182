"""The q-norm prior over two weights, and where it puts the posterior's maximum."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data
from ..plate import Plate, Settings, Slider, marks
from ..plate.settings import Readout
from .scene import count, noise_controls, points, precisions

_LIMITS = (-1.0, 1.0)
_RIDGE: dict[str, Any] = {"ls": "", "marker": "o", "mfc": "white", "mec": "black", "ms": 7}


def _axes(figure: Figure, s: Settings) -> Any:
    axes = figure.subplots(1, 2)
    for ax, title in zip(axes, ["prior", "posterior"], strict=True):
        ax.set(xlim=_LIMITS, ylim=_LIMITS, aspect="equal", title=title)
        ax.set(xlabel="$w_0$", ylabel="$w_1$", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.axhline(0, color="white", lw=0.6)
        ax.axvline(0, color="white", lw=0.6)
    likelihood = {"color": "#ff9d66", "ls": "--", "lw": 1.4}
    entries = {"likelihood": likelihood, "maximum": "best", "maximum for $q = 2$ (ridge)": _RIDGE}
    marks.legend(figure, s.ink, entries)
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    x, t = points(s, data.line)
    Phi, side = bl.polynomial_basis(1)(x), marks.cells(_LIMITS, 101)
    w = np.stack(np.meshgrid(side, side), axis=-1)
    prior = bl.q_prior_log_density(w, alpha=s.alpha, q=s.q)
    # With a vanishing prior the posterior is the likelihood, up to a constant.
    flat = bl.posterior(bl.isotropic_prior(2, alpha=1e-12), Phi, t, beta=s.beta).log_density(w)
    for ax, log_p in zip(axes, [prior, prior + flat], strict=True):
        marks.image(ax, np.exp(log_p - log_p.max()))
        marks.contours(ax, side, side, log_p - log_p.max(), [-4.5, -2], color="white", lw=0.9)
    if s.N:
        likelihood = flat - flat.max()
        marks.contours(axes[1], side, side, likelihood, [-0.5], color="#ff9d66", ls="--", lw=1.4)
    mode = bl.q_prior_mode(Phi, t, alpha=s.alpha, beta=s.beta, q=s.q)
    ridge = bl.posterior(bl.isotropic_prior(2, alpha=s.alpha), Phi, t, beta=s.beta).mean
    axes[1].plot(*ridge, **_RIDGE)
    axes[1].plot(*mode, **marks.look(s.ink, "best"))
    peak = np.exp(bl.q_prior_log_density([0, 0], alpha=s.alpha, q=s.q))
    return {"w0": mode[0], "w1": mode[1], "zero_weights": (mode == 0).sum(), "prior_peak": peak}


PLATES = [
    Plate(
        "q_prior",
        {"q": Slider("q", 1, 0.5, 4), "N": count(5), **precisions(10, 5), **noise_controls(0.2)},
        _axes,
        _marks,
        caption="The q-norm prior (PRML eq. 3.56). Brighter is more probable",
        description="A prior with corners on the axes pulls the posterior's maximum onto an axis.",
        size=(8.4, 4.9),
    )
]
