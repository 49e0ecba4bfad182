"""Whether a band contains the fraction of the points that it claims to, and where it does not."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.special import erf, ndtri

from .. import scene
from ..locale import N_, _
from ..model.fit import fit_plug_in
from ..model.remarks import plug_in_remark
from ..plate import Integer, Plate, Settings, Slider, layout, marks
from ..plate.controls import Control
from ..scene import Points, Readout, axis_labels, panels, split
from ..scene.user_data import UserData, bundled

_FARTHEST = 5  # sd; a larger residual is drawn at the edge
_SIDES: dict[str, str] = {
    N_("all"): "estimate",
    N_("left of the split"): "rival",
    N_("right of the split"): "truth",
}


def _axes(figure: Figure, s: Settings) -> Any:
    mosaic: Any = [["fit", "coverage"], ["residuals", "coverage"]]
    mosaic = [["fit"], ["residuals"], ["coverage"]] if layout.is_narrow(figure) else mosaic
    axes, table = figure.subplot_mosaic(mosaic), s.data or bundled("engel")
    for name in "fit", "residuals":
        panels.data_axes(axes[name], table)
    axes["fit"].set(xlabel="", xticklabels=[])
    axes["residuals"].set_ylim(-1.1 * _FARTHEST, 1.1 * _FARTHEST)
    axes["residuals"].set_ylabel(_("residual / sd"), parse_math=False)
    axis_labels.inputs(axes["residuals"].xaxis, table)
    coverage = axes["coverage"]
    coverage.set(
        xlim=(0, 1), ylim=(0, 1.02), xlabel=_("stated coverage"), ylabel=_("achieved coverage")
    )
    marks.line(coverage, [0, 1], [0, 1], s.ink, "guide")
    layout.legend(figure, s.ink, {_("stated band"): "band", **_SIDES, _("as stated"): "guide"})
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    table = s.data or bundled("engel")
    x, t = table.x, table.t
    model = fit_plug_in(x, t, scene.term(s.basis, s.size, None, symmetric=True))
    grid = marks.x_grid(axes["fit"], 161)
    fit = model.predict(grid)
    low, high = fit.interval(s.level)
    panels.keep_band_visible(axes["fit"], low, high)
    panels.interval(axes["fit"], s, grid, low, high, len(x))
    marks.curve(axes["fit"], grid, fit.mean, color=s.ink.ink, lw=1.2, label="_mean")
    marks.points(axes["fit"], x, t, s.ink)

    expected, reach = model.left_out(), ndtri((1 + s.level) / 2)
    z, residuals = (t - expected.mean) / expected.std, axes["residuals"]
    panels.interval(residuals, s, grid[[0, -1]], np.full(2, -reach), np.full(2, reach), len(x))
    far = np.abs(z) > _FARTHEST
    marks.points(residuals, x[~far], z[~far], s.ink)
    for sign, marker in (1, "^"), (-1, "v"):
        beyond = x[sign * z > _FARTHEST]
        y = np.full(len(beyond), sign * _FARTHEST)
        marks.curve(residuals, beyond, y, color=s.ink.data, ls="", marker=marker, label="_far")
    for name in "fit", "residuals":
        panels.handle(axes[name], s, s.split, "split")

    # A point is inside every band whose stated coverage is at least this.
    needed, stated = erf(np.abs(z) / np.sqrt(2)), np.linspace(0, 1, 201)
    parts = {"coverage": needed, "coverage_left": needed[x < s.split]}
    parts["coverage_right"] = needed[x >= s.split]
    for part, role in zip(parts.values(), _SIDES.values(), strict=True):
        achieved = np.searchsorted(np.sort(part), stated, side="right") / len(part)
        marks.line(axes["coverage"], stated, achieved, s.ink, role)
    panels.handle(axes["coverage"], s, s.level, "level")
    fractions = {name: np.mean(part <= s.level) for name, part in parts.items()}
    return {**fractions, "noise_sd": model.noise_sd, "note": plug_in_remark(model.kind)}


def _controls(table: UserData) -> dict[str, Control]:
    return {
        "level": Slider(N_("stated coverage"), 0.95, 0.05, 0.99),
        "split": split.slider(N_("split"), table, 0.75),
        "basis": scene.basis_controls("polynomial")["basis"],
        "size": Integer(N_("basis size"), 1, 1, 24),
    }


_CAPTION = N_("Calibration: each point against a fit to all the others")


def _plate() -> Plate:
    return Plate(
        "calibration",
        _controls(bundled("engel")),
        _axes,
        _marks,
        caption=N_("{caption}. Data: Engel's households", caption=_CAPTION),
        description=N_("A fit, its residuals in sd units, and stated against achieved coverage."),
        labels={
            "coverage": N_("coverage of all points"),
            "coverage_left": N_("left of the split"),
            "coverage_right": N_("right of the split"),
        },
        size=(10, 5.4),
        stacked=(6, 8.6),
        points=Points(adapt=partial(split.adapt, _controls, _CAPTION)),
    )


PLATES = [_plate]
