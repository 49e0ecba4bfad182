"""The three families of basis functions, and curves sampled from the prior for each."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import scene
from ..locale import N_, _, shown
from ..plate import Plate, Seed, Settings, Slider, layout, marks
from ..scene import Cited, Readout

_FAMILIES = {"polynomial": N_("Polynomial"), "gaussian": N_("Gaussian"), "sigmoid": N_("Sigmoid")}


def _axes(rows: int, figure: Figure, s: Settings) -> Any:
    """For each family: the functions, and if there are two rows, the prior's curves."""
    stack = layout.is_narrow(figure)
    grid = np.reshape(
        figure.subplots(*(3, rows) if stack else (rows, 3)), (3, -1) if stack else (-1, 3)
    )
    families = grid if stack else grid.T
    for (top, *below), kind in zip(families, _FAMILIES, strict=True):
        low = -1.05 if kind == "polynomial" else -0.03
        top.set(title=shown(_FAMILIES[kind]), ylim=(low, 1.05), yticks=[-1, 0, 1][low > -1 :])
        for ax in top, *below:
            ax.set(xlim=(-1, 1), xticks=[-1, 0, 1])
        for ax in below:
            ax.set(ylim=(-8, 8), yticks=[-5, 0, 5])
    for ax in grid[-1]:
        ax.set_xlabel("$x$")
    for family in families if stack else families[:1]:
        for ax, name in zip(family, [r"$\phi_j(x)$", _("sampled $y(x)$")], strict=False):
            ax.set_ylabel(name)
    return families


def _marks(families: Any, s: Settings) -> Readout:
    x, readout = np.linspace(-1, 1, 161), {}
    for (top, *below), kind in zip(families, _FAMILIES, strict=True):
        width = s.width / 2 if kind == "sigmoid" else s.width
        Phi = scene.make_basis(kind, s.size, width, low=-1)(x)
        marks.series(top, x, Phi[:, 1:], s.ink, lw=1.4, label="_basis")
        if not below:
            readout[f"{kind}_length_at_0"] = np.linalg.norm(Phi[len(x) // 2])
        for ax in below:
            prior = bl.isotropic_prior(s.size + 1, alpha=s.alpha)
            sd = np.sqrt(bl.predictive(prior, Phi, beta=1).model_variance)
            marks.band(ax, x, -sd, sd, s.ink.band)
            marks.line(ax, x, Phi @ prior.sample(5, rng=s.seed).T, s.ink, "sample")
            readout[f"{kind}_sd_at_0"] = sd[len(x) // 2]
    return readout


_LABELS = {
    "polynomial_sd_at_0": N_("prior sd of y(0), Polynomial basis"),
    "gaussian_sd_at_0": N_("prior sd of y(0), Gaussian basis"),
    "sigmoid_sd_at_0": N_("prior sd of y(0), Sigmoid basis"),
    "polynomial_length_at_0": N_("norm of φ(0), Polynomial basis"),
    "gaussian_length_at_0": N_("norm of φ(0), Gaussian basis"),
    "sigmoid_length_at_0": N_("norm of φ(0), Sigmoid basis"),
}
FUNCTIONS_ALONE = partial(_axes, 1)
PLATES = [
    Plate(
        "basis",
        {
            "alpha": scene.precisions(1, 1)["alpha"],
            "size": replace(scene.basis_controls(size=11)["size"], folded=False),
            "width": Slider(N_("width"), 0.2, 0.02, 1, log=True),
            "seed": Seed(),
        },
        partial(_axes, 2),
        _marks,
        caption=Cited(
            "Basis functions (PRML 3.1), and five samples from the prior with a band of ±1 sd",
            caption=N_("Basis functions, and five samples from the prior with a band of ±1 sd"),
        ),
        description=N_(
            "Polynomial, Gaussian and sigmoidal basis functions. For each family, a second "
            "panel shows curves whose weights are sampled from the prior."
        ),
        labels=_LABELS,
        size=(10, 5.6),
        stacked=(6, 6.8),
    )
]
