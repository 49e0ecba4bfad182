"""The limits of fixed bases (PRML §3.6), and two ways to adapt a basis to the data."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data, scene
from ..arrays import Array
from ..core.maximize import maximize
from ..core.spectrum import spectrum
from ..locale import N_, _
from ..plate import Integer, Plate, Seed, Settings, layout, marks
from ..scene import Readout

_MOST_D, _TEST, _NOISE, _FEW = 5, 200, 0.1, 12
_REACH = 1.15  # no point of the cube is farther than this from its center
_MODELS = ("curve_grid", "curve_on_data", "cube_grid", "cube_direction")


def _problems(s: Settings) -> list[tuple[Array, Array]]:
    """Inputs near a curve, and inputs that fill the cube; the last _TEST of each are held out."""
    rng, total = np.random.RandomState(s.seed), data.MOST + _TEST
    along, cube = rng.uniform(size=total), rng.uniform(size=(total, _MOST_D))[:, : s.D]
    turns = np.pi * np.outer(along, np.arange(1, _MOST_D + 1))
    curve = 0.5 + 0.4 * np.cos(turns) + 0.01 * rng.standard_normal(turns.shape)
    direction = np.array([1, -0.8, 0.6, 0.9, -0.7])[: s.D]
    depth = (cube - 0.5) @ direction / np.linalg.norm(direction)
    noise = _NOISE * rng.standard_normal(total)
    used = np.r_[: s.N, data.MOST : total]
    targets = np.sin(4 * np.pi * along) + noise, np.tanh(4 * depth) + noise
    return [(curve[used, : s.D], targets[0][used]), (cube[used], targets[1][used])]


def _fit(s: Settings, Phi: Array, t: Array) -> tuple[Array, float]:
    """The weights at the α of highest evidence, and their rms error on the held-out points."""
    problem = spectrum(Phi[: s.N], t[: s.N])
    weights = problem.weights(maximize(problem, s.beta).alpha / s.beta)
    errors = Phi[-_TEST:] @ weights - t[-_TEST:]
    return weights, float(np.sqrt(np.mean(errors**2)))


def _axes(figure: Figure, s: Settings) -> Any:
    if layout.is_narrow(figure):
        axes = figure.subplots(4, 1, height_ratios=[3, 1, 3, 1]).reshape(2, 2).T
    else:
        axes = figure.subplots(2, 2, height_ratios=[3, 1])
    (curve, cube), scores = axes
    curve.set(xlim=(0, 1), ylim=(0, 1), xlabel="$x_1$", ylabel="$x_2$")
    curve.set_title(_("A: inputs near a curve"))
    cube.set(
        xlim=(-_REACH, _REACH),
        ylim=(-1.5, 1.5),
        xlabel=_("position along the fitted direction"),
        ylabel="$t$",
    )
    cube.set_title(_("B: one direction matters"))
    curve.set(xticks=[0, 1], yticks=[0, 1])
    cube.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    for ax in scores:
        ax.set(xlim=(0, 1), ylim=(1.6, -0.6), xticks=[], yticks=[], xlabel=_("held-out rms error"))
    entries = {_("data"): "data", _("grid centers"): _grid(s), _("centers on data"): "best"}
    layout.legend(figure, s.ink, entries | {_("fit in B"): "estimate"})
    return axes


def _grid(s: Settings) -> dict[str, Any]:
    return {"ls": "", "marker": "+", "color": s.ink.guide, "ms": 9, "label": "_grid"}


def _bars(ax: Axes, s: Settings, errors: Array, longest: float) -> None:
    """The errors of the grid and of the adapted basis, each with its name beside it."""
    texts = (
        _("{error:.2f}, grid of {count}", error=errors[0], count=s.K**s.D),
        _("{error:.2f}, {count} adapted", error=errors[1], count=_FEW),
    )
    for row, (error, color) in enumerate(zip(errors, [s.ink.guide, s.ink.estimate], strict=True)):
        end = 0.3 * error / longest
        marks.band(ax, np.array([0, end]), row - 0.3, row + 0.3, color, "_error")
        ax.text(end + 0.02, row, texts[row], va="center", size="small")


def _marks(axes: Any, s: Settings) -> Readout:
    (curve, cube), bars = axes
    (near, near_t), (full, full_t) = _problems(s)
    centers, placed = bl.grid_centers(s.K, s.D), bl.data_centers(near[: s.N], _FEW)
    grid = bl.gaussian_basis(centers, 1 / s.K)
    # A linear fit finds the direction, and a few basis functions along it give the shape.
    linear = np.column_stack([np.ones(s.N), full[: s.N]])
    slope = bl.least_squares(linear, full_t[: s.N], ridge=0.1)[1:]
    position = (full - 0.5) @ slope / np.linalg.norm(slope)
    along = bl.gaussian_basis(np.linspace(-0.8, 0.8, _FEW), 0.3)
    fits = [
        _fit(s, grid(near), near_t),
        _fit(s, bl.gaussian_basis(placed, 0.12 * s.D)(near), near_t),
        _fit(s, grid(full), full_t),
        _fit(s, along(position), full_t),
    ]
    scores = np.array([error for _weights, error in fits])

    marks.line(curve, near[: s.N, 0], near[: s.N, 1], s.ink, "data", ms=5, mew=1)
    marks.curve(curve, *bl.grid_centers(s.K, 2).T, **_grid(s))
    marks.line(curve, placed[:, 0], placed[:, 1], s.ink, "best", ms=11)
    marks.line(cube, position[: s.N], full_t[: s.N], s.ink, "data", ms=5, mew=1)
    shown = np.linspace(position[: s.N].min(), position[: s.N].max(), 80)
    marks.line(cube, shown, along(shown) @ fits[-1][0], s.ink, "estimate")
    for ax, pair in zip(bars, scores.reshape(2, 2), strict=True):
        _bars(ax, s, pair, scores.max())
    errors = {f"{name}_error": error for name, error in zip(_MODELS, scores, strict=True)}
    return {"grid_count": len(centers), **errors}


PLATES = [
    Plate(
        "dimensionality",
        {
            "D": Integer("D", 4, 2, _MOST_D),
            "K": Integer("K", 4, 2, 4),
            "N": scene.count(60, least=_FEW),
            "beta": scene.precisions(1, 100)["beta"],
            "seed": Seed(),
        },
        _axes,
        _marks,
        caption=N_("A fixed grid and an adapted basis, on two problems with D inputs (PRML §3.6)"),
        description=N_(
            "Problem A has inputs near a curve, and the target of problem B depends on one "
            "direction. Bars compare the errors of a grid and of twelve adapted basis functions."
        ),
        labels={
            "grid_count": N_("functions in the grid"),
            "curve_grid_error": N_("A: error of the grid"),
            "curve_on_data_error": N_("A: error of the adapted basis"),
            "cube_grid_error": N_("B: error of the grid"),
            "cube_direction_error": N_("B: error of the adapted basis"),
        },
        size=(8.6, 6),
        stacked=(5.6, 9),
    )
]
