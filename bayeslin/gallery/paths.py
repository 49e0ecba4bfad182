"""Ridge and the lasso: every weight against the size of the penalty."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data, scene
from ..arrays import Array
from ..core.lasso import lasso_path
from ..core.spectrum import spectrum
from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout, panels

_LN_PENALTIES = np.linspace(4, -6, 61)
_ROLES = {"ridge": "estimate", "lasso": "rival"}


def _weight_styles(s: Settings) -> dict[str, Any]:
    ridge, lasso = (marks.style_of(s.ink, role)["color"] for role in _ROLES.values())
    return {
        "ridge": {"color": ridge, "ls": "", "marker": "o", "ms": 6, "label": "_ridge"},
        "lasso": {"color": lasso, "ls": "", "marker": "s", "ms": 6, "label": "_lasso"},
        "zero": {"color": lasso, "ls": "", "marker": "x", "ms": 9, "mew": 2, "label": "_zero"},
    }


def _axes(figure: Figure, s: Settings) -> Any:
    shape = (4, 1) if layout.is_narrow(figure) else (2, 2)
    *paths, fit, weights = axes = np.ravel(figure.subplots(*shape))
    for ax, title in zip(paths, [_("ridge weights"), _("lasso weights")], strict=True):
        ax.set(
            xlim=(-6, 4), ylim=(-4, 4), xticks=[-6, -3, 0, 3], title=title, xlabel=r"$\ln\lambda$"
        )
        layout.fixed_ylabel(ax, "$w_j$", 3)
    panels.curve_axes(fit, s)
    fit.locator_params("x", nbins=3)
    fit.set_title(_("fitted curves"))
    weights.set(xlim=(-1, 10), ylim=(-1.5, 1.5), title=_("weights at this λ"), xlabel="$j$")
    weights.locator_params("x", integer=True, nbins=6)
    weights.axhline(0, **marks.scaled({"color": s.ink.guide, "lw": 0.8}))
    layout.fixed_ylabel(weights, "$w_j$", 3)
    entries: dict[str, Any] = {_("ridge"): _ROLES["ridge"], _("lasso"): _ROLES["lasso"]}
    panels.curve_legend(figure, s, entries | {_("exactly zero"): _weight_styles(s)["zero"]})
    return axes


def _draw_weights(ax: Axes, s: Settings, ridge: Array, lasso: Array) -> None:
    j, zero, styles = np.arange(len(ridge)), lasso == 0, _weight_styles(s)
    top = marks.zoom((0, 1.5), 1.05 * np.abs([ridge, lasso]))[1]
    if top > 1.5 or len(j) != 10:
        ax.set(xlim=(-1, len(j)), ylim=(-top, top))
    marks.curve(ax, j - 0.15, ridge, **styles["ridge"])
    marks.curve(ax, j[~zero] + 0.15, lasso[~zero], **styles["lasso"])
    marks.curve(ax, j[zero] + 0.15, lasso[zero], **styles["zero"])


@lru_cache(maxsize=4)
def _paths(design: bytes, targets: bytes) -> tuple[Array, Array]:
    """The weights for every penalty. They do not depend on the λ slider, so they are cached."""
    t = np.frombuffer(targets)
    Phi, penalties = np.frombuffer(design).reshape(len(t), -1), np.exp(_LN_PENALTIES)
    return spectrum(Phi, t).weights(penalties), lasso_path(Phi, t, penalties)


def _marks(axes: Any, s: Settings) -> Readout:
    (*sides, fit, weights), (x, t) = axes, scene.points(s)
    basis, grid = scene.make_basis(s.basis, s.size, s.width), marks.x_grid(fit, 161)
    Phi = basis(x)
    paths = _paths(Phi.tobytes(), t.tobytes())
    top = marks.zoom((0, 4), np.abs(paths).max())[1]
    for ax, path, name in zip(sides, paths, _ROLES, strict=True):
        if top > 4:
            ax.set_ylim(-top, top)
        color = _weight_styles(s)[name]["color"]
        marks.curve(ax, _LN_PENALTIES, path, color=color, lw=1.1, label="_weights")
        panels.handle(ax, s, np.log(s.penalty), "penalty")

    ridge, lasso = bl.least_squares(Phi, t, ridge=s.penalty), bl.lasso(Phi, t, penalty=s.penalty)
    readout, even = {"lasso_zero_weights": (lasso == 0).sum()}, marks.cell_centers((0, 1), 200)
    for (name, role), w in zip(_ROLES.items(), (ridge, lasso), strict=True):
        marks.line(fit, grid, basis(grid) @ w, s.ink, role)
        errors = basis(even) @ w - data.truth(even)
        readout[f"{name}_test_error"] = np.sqrt(s.noise**2 + np.mean(errors**2))
    marks.points(fit, x, t, s.ink)
    _draw_weights(weights, s, ridge, lasso)
    return readout


PLATES = [
    Plate(
        "paths",
        {
            "penalty": Slider("λ", 0.5, np.exp(-6), np.exp(4), log=True),
            "N": scene.count(25, least=1),
            **scene.basis_controls(),
            **scene.noise_controls(),
            **scene.truth_control(),
        },
        _axes,
        _marks,
        caption=N_("The weights of ridge regression and the lasso for each λ (PRML eq. 3.29)"),
        description=N_(
            "As the penalty grows, the ridge weights approach zero gradually, and the "
            "lasso weights become exactly zero one after another. Two more panels show the fits "
            "and the weights at the chosen penalty."
        ),
        labels={
            "lasso_zero_weights": N_("lasso weights equal to zero"),
            "ridge_test_error": N_("ridge test error"),
            "lasso_test_error": N_("lasso test error"),
        },
        size=(9.4, 7),
        stacked=(6, 11),
    )
]
