"""The three families of basis functions, and what the prior makes of them."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from ..plate import Plate, Seed, Settings, Slider, marks
from ..plate.settings import Readout
from .scene import basis_controls, make_basis, precisions

_FAMILIES = {"polynomial": 1, "gaussian": 1, "sigmoid": 0.5}  # each with its share of the width


def _axes(figure: Figure, s: Settings) -> Any:
    axes = figure.subplots(2, 3, sharex=True)
    for (top, bottom), kind in zip(axes.T, _FAMILIES, strict=True):
        low = -1.05 if kind == "polynomial" else -0.03
        top.set(title=kind.capitalize(), xlim=(-1, 1), ylim=(low, 1.05), xticks=[-1, 0, 1])
        bottom.set(ylim=(-6, 6), xlabel="$x$")
    axes[0, 0].set_ylabel(r"$\phi_j(x)$")
    axes[1, 0].set_ylabel(r"$y(x)$ drawn from the prior")
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    x, readout = np.linspace(-1, 1, 161), {}
    prior = bl.isotropic_prior(s.size + 1, alpha=s.alpha)
    for (top, bottom), (kind, share) in zip(axes.T, _FAMILIES.items(), strict=True):
        Phi = make_basis(kind, s.size, s.width * share, low=-1)(x)
        marks.curve(top, x, Phi[:, 1:], color=s.ink.blue, lw=1.2)
        sd = np.sqrt(bl.predictive(prior, Phi, beta=1).model_variance)
        marks.band(bottom, x, -sd, sd, s.ink.pale)
        marks.curve(bottom, x, Phi @ prior.sample(5, rng=s.seed).T, **marks.look(s.ink, "sample"))
        readout[f"{kind}_sd_at_0"] = sd[len(x) // 2]
    return readout


PLATES = [
    Plate(
        "basis",
        {
            "alpha": precisions(1, 1)["alpha"],
            "size": replace(basis_controls(size=11)["size"], folded=False),
            "width": Slider("width", 0.2, 0.02, 1, log=True),
            "seed": Seed(),
        },
        _axes,
        _marks,
        caption="Basis functions (PRML 3.1), and five curves from each prior over its ±1 sd band",
        description="Powers, bumps and soft steps, each above random curves built from them.",
        size=(10, 5.6),
    )
]
