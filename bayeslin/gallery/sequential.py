"""PRML figure 3.7: a straight line learned one point at a time."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data
from ..plate import Plate, Settings, marks
from ..plate.settings import Readout
from . import panels
from .own_data import Units
from .scene import Scene, adapt, count, noise_controls, points, precisions

_TRUTH: dict[str, Any] = {"ls": "", "marker": "P", "mfc": "w", "mec": "k", "ms": 10, "mew": 0.6}
_ROWS = (0, 1, 2, 20)
_TITLES = ("likelihood of the newest point", "prior or posterior", "six sampled lines")


def _scene(s: Settings) -> Scene:
    """A user's x is mapped to [-1, 1], so the weights are a level and a half-range rise."""
    u = s.data.units if s.data else None
    units = (
        replace(u, start=u.start + u.span / 2, span=u.span / 2) if u else Units(t_limits=(-1, 1))
    )
    return Scene(*points(s, data.line), units, bl.polynomial_basis(1), s.alpha, s.beta)


def _row_axes(row: Any, s: Settings) -> None:
    reach = 2 * s.data.units.unit if s.data else 1
    for ax in row[:2]:
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="$w_0$", ylabel="$w_1$")
        if not s.data:
            ax.plot(-0.3, 0.5, **_TRUTH)
    if s.data:
        panels.curve_axes(row[2], s)
    else:
        row[2].set(xlim=(-1, 1), ylim=(-1, 1), xlabel="$x$", ylabel="$t$")
    for ax in row:
        ax.set_box_aspect(1)
        ax.locator_params(nbins=2)


def _row(row: Any, s: Settings, model: Scene) -> None:
    side = marks.cells(row[0].get_xlim(), 96)
    w = np.stack(np.meshgrid(side, side), axis=-1)
    if len(model.x):
        misfit = model.beta / 2 * (model.targets[-1] - w @ model.Phi[-1]) ** 2
        marks.image(row[0], np.exp(-misfit))
    else:
        row[0].text(0.5, 0.2, "no data yet", ha="center", transform=row[0].transAxes)
    density = model.posterior.log_density(w)
    marks.image(row[1], np.exp(density - density.max()))
    x = np.array(row[2].get_xlim())
    draws = model.posterior.sample(6, rng=s.seed + 3)  # the first six of seed 0 are lopsided
    lines = model.design(x) @ draws.T + model.units.center
    marks.curve(row[2], x, lines, **marks.look(s.ink, "sample") | {"lw": 1.4})
    marks.points(row[2], model.x, model.t, s.ink)


def _head(figure: Figure, row: Any, s: Settings) -> None:
    for ax, title in zip(row, _TITLES, strict=True):
        ax.set_title(title)
    truth = {} if s.data else {"true weights": _TRUTH}
    marks.legend(figure, s.ink, {**truth, "data": "data", "line from the posterior": "sample"})


def _axes(figure: Figure, s: Settings) -> Any:
    row = figure.subplots(1, 3)
    _row_axes(row, s)
    _head(figure, row, s)
    return row


def _marks(row: Any, s: Settings) -> Readout:
    _row(row, s, model := _scene(s))
    mean, sd = model.posterior.mean, np.sqrt(np.diag(model.posterior.covariance))
    return {"w0": mean[0], "w0_sd": sd[0], "w1": mean[1], "w1_sd": sd[1]}


def _sheet_axes(figure: Figure, s: Settings) -> Any:
    rows = figure.subplots(len(_ROWS), 3)
    for row, N in zip(rows, _ROWS, strict=True):
        _row_axes(row, s)
        row[0].set_ylabel(f"$N = {N}$\n$w_1$")
    _head(figure, rows[0], s)
    return rows


def _sheet(rows: Any, s: Settings) -> None:
    whole = _scene(s)
    for row, N in zip(rows, _ROWS, strict=True):
        _row(row, s, replace(whole, x=whole.x[:N], t=whole.t[:N]))


_CONTROLS = {"N": count(2), **precisions(2, 25), **noise_controls(0.2)}
_CAPTION = "Sequential learning (PRML 3.7). Brighter is more probable"
PLATES = [
    Plate(
        "sequential",
        _CONTROLS,
        _axes,
        _marks,
        caption=_CAPTION,
        description="The newest point's likelihood, the posterior over two weights, and six lines.",
        size=(10, 4.1),
        editable=True,
        adapt=partial(adapt, model=_scene, random=True),
        printed=Plate(
            "sequential",
            _CONTROLS | {"N": count(max(_ROWS))},
            _sheet_axes,
            _sheet,
            caption=_CAPTION,
            size=(9, 11.2),
        ),
    )
]
