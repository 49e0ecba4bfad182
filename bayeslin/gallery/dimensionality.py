"""The limits of fixed bases (PRML 3.6), and the two ways round them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data
from ..core.checks import Array
from ..core.maximize import maximize
from ..core.spectrum import spectrum
from ..plate import Integer, Plate, Seed, Settings, marks
from ..plate.settings import Readout
from .scene import count, precisions

_MOST_D, _TEST, _NOISE, _FEW = 5, 200, 0.1, 12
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


def _score(s: Settings, Phi: Array, t: Array) -> tuple[float, float, float]:
    """Count, log evidence and test error, each model with its own best α."""
    problem = spectrum(Phi[: s.N], t[: s.N])
    best = maximize(problem, s.beta)
    miss = Phi[-_TEST:] @ problem.weights(best.alpha / s.beta) - t[-_TEST:]
    return Phi.shape[1] - 1, best.log_evidence, float(np.sqrt(np.mean(miss**2)))


def _axes(figure: Figure, s: Settings) -> Any:
    (growth, curve, cube), scores = axes = figure.subplots(2, 3, height_ratios=[1.5, 1])
    growth.set(xlim=(0.5, 10.5), ylim=(0, 6.3), xticks=[1, 4, 7, 10], title="a grid's size")
    growth.set(xlabel="dimensions $D$", ylabel="$K^D$")
    growth.set_yticks([0, 2, 4, 6], [f"$10^{power}$" for power in (0, 2, 4, 6)])
    for ax, title in (curve, "data near a curve"), (cube, "one direction in a cube"):
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 1], yticks=[0, 1], title=title)
        ax.set(xlabel="$x_1$", ylabel="$x_2$")
    for ax, title in zip(scores, ["basis functions", "log evidence", "test error"], strict=True):
        ax.set(xlim=(0, 1), ylim=(3.6, -0.6), xticks=[], yticks=[], xlabel=title)
        ax.axhline(1.5, color=s.ink.gray, lw=0.6)
    scores[0].set_yticks(
        range(4), [name.replace("_", ": ", 1).replace("_", " ") for name in _MODELS]
    )
    entries = {"$t > 0$": _dots(s, True), "$t < 0$": _dots(s, False), "grid centers": _GRID}
    marks.legend(figure, s.ink, entries | {"on the data": "best", "fitted direction": {"c": "k"}})
    return axes


_BAR: dict[str, Any] = {"lw": 14, "solid_capstyle": "butt"}
_GRID: dict[str, Any] = {"ls": "", "marker": "+", "color": "black", "ms": 9}


def _dots(s: Settings, positive: bool) -> dict[str, Any]:
    color = s.ink.red if positive else s.ink.blue
    return {"ls": "", "marker": "o", "ms": 4, "color": color, "mfc": color if positive else "none"}


def _bars(ax: Axes, s: Settings, values: Array, form: str) -> None:
    """Bars from zero, each with its number beside it."""
    low, high = min(values.min(), 0), max(values.max(), 0)
    zero, *ends = 0.7 * (np.append(0, values) - low) / (high - low)
    for rows, color in ([0, 2], s.ink.gray), ([1, 3], s.ink.red):
        x = np.ravel([[zero, ends[row], np.nan] for row in rows])
        marks.curve(ax, x, np.ravel([[row, row, np.nan] for row in rows]), color=color, **_BAR)
    for row, (value, end) in enumerate(zip(values, ends, strict=True)):
        text = format(value, form).replace("-", "−")
        ax.text(max(zero, end) + 0.02, row, text, va="center", size="small")


def _marks(axes: Any, s: Settings) -> Readout:
    (growth, curve, cube), bars = axes
    D = np.arange(1, 11)
    marks.curve(growth, D, D * np.log10(s.K), color=s.ink.gray, marker="o", ms=4)
    marks.curve(growth, [s.D], [s.D * np.log10(s.K)], marker="o", color="black", mfc="none", ms=13)

    (near, near_t), (full, full_t) = problems = _problems(s)
    centers, placed = bl.grid_centers(s.K, s.D), bl.data_centers(near[: s.N], _FEW)
    grid = bl.gaussian_basis(centers, 1 / s.K)
    # A linear fit finds the direction; a few bumps along it then do the rest.
    linear = np.column_stack([np.ones(s.N), full[: s.N]])
    slope = bl.posterior(bl.isotropic_prior(s.D + 1, alpha=1), linear, full_t[: s.N], beta=10).mean[
        1:
    ]
    depth = (full - 0.5) @ slope / np.linalg.norm(slope)
    scores = np.array([
        _score(s, grid(near), near_t),
        _score(s, bl.gaussian_basis(placed, 0.12 * s.D)(near), near_t),
        _score(s, grid(full), full_t),
        _score(s, bl.gaussian_basis(np.linspace(-0.8, 0.8, _FEW), 0.3)(depth), full_t),
    ])  # fmt: skip

    for ax, (x, t) in zip([curve, cube], problems, strict=True):
        for positive in True, False:
            shown = x[: s.N][(t[: s.N] > 0) == positive]
            marks.curve(ax, shown[:, 0], shown[:, 1], **_dots(s, positive))
        marks.curve(ax, *bl.grid_centers(s.K, 2).T, **_GRID)
    curve.plot(*placed[:, :2].T, **marks.look(s.ink, "best") | {"ms": 11})
    cube.plot(*0.5 + np.outer(slope[:2] / np.linalg.norm(slope[:2]), [-1, 1]), color="black")
    for ax, values, form in zip(bars, scores.T, [".0f", ".0f", ".3f"], strict=True):
        _bars(ax, s, values, form)
    errors = {f"{name}_error": error for name, error in zip(_MODELS, scores[:, 2], strict=True)}
    return {"grid_count": len(centers), **errors}


PLATES = [
    Plate(
        "dimensionality",
        {
            "D": Integer("D", 4, 2, _MOST_D),
            "K": Integer("K", 4, 2, 4),
            "N": count(60, least=_FEW),
            "beta": precisions(1, 100)["beta"],
            "seed": Seed(),
        },
        _axes,
        _marks,
        caption="The limits of fixed bases (PRML section 3.6); two of the D inputs are shown",
        description="A grid grows exponentially, while twelve well-placed functions fit as well.",
        size=(10.4, 6),
    )
]
