"""A model's picture, in the user's own matplotlib style."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator

from .. import fonts
from ..core.mixture import Mixture
from ..core.predictive import Predictive
from ..locale import _, shown
from . import date_ticks
from .design import Design
from .inputs import Column, Inputs
from .names import axis_names
from .terms import Custom, Periodic


def plot(
    predict: Callable[[Inputs], Predictive | Mixture],
    design: Design,
    inputs: Inputs,
    target_column: Column,
    new: Inputs | None,
    ax: Axes | None,
) -> Axes:
    """With several inputs there is no one x axis, so the targets go against the predicted mean."""
    name, *_others, target = map(shown, axis_names([*inputs.columns.values(), target_column]))
    target = target or "t"
    if len(inputs.columns) > 1:
        training = predict(inputs)
        expected = training if new is None else predict(new)
        points, along, zone = training.mean, expected.mean, None
        name = _("predicted {target}", target=target)
    else:
        (column,), new = inputs.columns.values(), _grid(design, inputs) if new is None else new
        (along,) = (each.values for each in new.columns.values())
        points, expected, zone = column.values, predict(new), column.zone
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(7, 4), layout="constrained")[1]
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax is a {type(ax).__name__}; give one matplotlib Axes")

    order, N = np.argsort(along), len(inputs)
    low, high = (edge[order] for edge in expected.interval(0.95))
    size, alpha = float(np.clip(60 / np.sqrt(N), 1.5, 6)), float(np.clip(2000 / N, 0.05, 0.8))
    dots: dict[str, Any] = {"ms": size, "mew": 0, "alpha": alpha, "rasterized": N > 5000}
    ax.plot(points, target_column.values, "o", color="C0", zorder=1.5, label=_("data"), **dots)
    ax.plot(along[order], expected.mean[order], color="C3", lw=1.2, label=_("mean"))
    band: dict[str, Any] = {"color": "C3", "alpha": 0.25, "lw": 0, "zorder": 1.6}
    ax.fill_between(along[order], low, high, label=_("95% of new targets"), **band)
    if along.dtype.kind == "M":
        ax.xaxis.set_major_locator(ticks := AutoDateLocator(tz=zone))
        ax.xaxis.set_major_formatter(date_ticks.formatter(ax.xaxis, ticks, zone))
    ax.set_xlabel(name or "x", parse_math=False, wrap=True)
    ax.set_ylabel(target, parse_math=False, wrap=True)
    # The search for the best place is slow among many points.
    legend = ax.legend(loc="best" if N <= 5000 else "upper left")
    for text in ax.xaxis.label, ax.yaxis.label, *legend.get_texts():
        fonts.add_fallback(text)
    return ax


def _grid(design: Design, inputs: Inputs) -> Inputs:
    """Even steps, fine enough for the highest harmonic, and more where the data are dense."""
    ((key, scaler),), (column,) = design.scalers.items(), inputs.columns.values()
    periodic = [term for term in design.basis.parts if isinstance(term, Periodic)]
    cycles = max([design.size, *(term.harmonics * scaler.span / term.length for term in periodic)])
    u, steps = scaler(column), np.linspace(0, 1, int(np.clip(10 * cycles, 300, 5000)))
    grid = u.min() + np.ptp(u) * steps
    if np.ptp(np.quantile(u, [0.25, 0.75])) < 0.2:
        grid = np.union1d(grid, np.quantile(u, steps))
    values = scaler.at(grid)
    if any(isinstance(term, Custom) for term in design.basis.parts):
        values = values.astype(column.values.dtype)  # a function may depend on the unit of dates
    return inputs.with_values({key: values})
