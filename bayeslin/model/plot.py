"""A model's picture, in the user's own matplotlib style."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from ..core.predictive import Predictive, predictive
from .design import Inputs
from .terms import Periodic

if TYPE_CHECKING:
    from .model import Model


def plot(model: "Model", x_new: Any, ax: Axes | None) -> Axes:
    """With several inputs there is no one x axis, so the targets go against the predicted mean."""
    new = None if x_new is None else model.inputs.like("x_new", x_new)
    target = model.observed.name or "t"
    name: str | None
    if len(model.inputs.columns) > 1:
        seen = _predict(model, model.inputs)
        expected = seen if new is None else _predict(model, new)
        points, along, name, zone = seen.mean, expected.mean, f"predicted {target}", None
    else:
        (column,), new = model.inputs.columns.values(), _grid(model) if new is None else new
        (along,) = (each.values for each in new.columns.values())
        points, expected, name, zone = model.x, _predict(model, new), column.name, column.zone
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(7, 4), layout="constrained")[1]
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax is a {type(ax).__name__}; give one matplotlib Axes")

    order, N = np.argsort(along), len(model.t)
    low, high = (edge[order] for edge in expected.interval(0.95))
    size, alpha = float(np.clip(60 / np.sqrt(N), 1.5, 6)), float(np.clip(2000 / N, 0.05, 0.8))
    dots: dict[str, Any] = {"ms": size, "mew": 0, "alpha": alpha, "rasterized": N > 5000}
    ax.plot(points, model.t, "o", color="C0", zorder=1.5, label="data", **dots)
    ax.plot(along[order], expected.mean[order], color="C3", lw=1.2, label="mean")
    band: dict[str, Any] = {"color": "C3", "alpha": 0.25, "lw": 0, "zorder": 1.6}
    ax.fill_between(along[order], low, high, label="95% of new targets", **band)
    if along.dtype.kind == "M":
        ax.xaxis.set_major_locator(ticks := AutoDateLocator(tz=zone))
        ax.xaxis.set_major_formatter(ConciseDateFormatter(ticks, tz=zone))
    ax.set_xlabel(name or "x", parse_math=False, wrap=True)
    ax.set_ylabel(target, parse_math=False, wrap=True)
    ax.legend(loc="best" if N <= 5000 else "upper left")  # the search is slow among many points
    return ax


def _predict(model: "Model", inputs: Inputs) -> Predictive:
    return model.in_units(predictive(model.weights, model.phi(inputs), beta=model.beta))


def _grid(model: "Model") -> Inputs:
    """Even steps over the training range, fine enough for the quickest wiggle."""
    ((key, ruler),), column = model.phi.rulers.items(), *model.inputs.columns.values()
    waves = [t for t in model.basis.parts if isinstance(t, Periodic)]
    wiggles = max([model.phi.size, *(t.harmonics * ruler.span / t.length for t in waves)])
    ends = ruler(column).min(), ruler(column).max()
    values = ruler.at(np.linspace(*ends, int(np.clip(10 * wiggles, 300, 5000))))
    return replace(model.inputs, columns={key: replace(column, values=values)})
