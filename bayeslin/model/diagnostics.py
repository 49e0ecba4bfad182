"""Ways in which the leave-one-out residuals can contradict a model's assumptions about the noise.

Each test is strict, so that data which follow the model get a remark about once in fifty fits.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri

from ..arrays import Array, Indices
from ..locale import N_, _
from .inputs import Inputs
from .scales import Scaler
from .scores import LeftOut

_LEVEL = 0.005  # the probability of a false alarm, for each kind of remark
_INPUT_CHANGES_NOISE = (
    N_("The noise grows as {name} increases, but the model takes it to be constant."),
    N_("The noise shrinks as {name} increases, but the model takes it to be constant."),
)
_PREDICTION_CHANGES_NOISE = (
    N_("The noise grows as the prediction increases, but the model takes it to be constant."),
    N_("The noise shrinks as the prediction increases, but the model takes it to be constant."),
)
_ROWS_CORRELATED = N_(
    "The residuals have a serial correlation of {correlation:.2f} in the order of the rows, "
    "but the model takes them to be independent."
)
_INPUT_CORRELATED = N_(
    "The residuals have a serial correlation of {correlation:.2f} in the order of {name}, "
    "but the model takes them to be independent."
)

Variables = dict[str | None, Array]  # the inputs by name; None is the prediction or the row number


def contradictions(
    inputs: Inputs, t: Array, left_out: LeftOut, positions: Indices, *, noise_known: bool
) -> Iterator[str]:
    """Yield a remark for each failed test. `positions` are the row numbers in the user's table."""
    N, z = len(t), left_out.error / left_out.scale
    tails = 2 * np.minimum(left_out.below, 1 - left_out.below)
    ratio = float(np.median(np.abs(z)) / ndtri(0.75))
    if noise_known and ratio > 1.25 and chdtrc(N, np.minimum(z**2, 16).sum()) < _LEVEL:
        yield _(
            "The residuals are about {ratio:.2g} times as large as the noise that was given.",
            ratio=ratio,
        )
        tails = 2 * ndtr(-np.abs(z) / ratio)
    outliers = np.flatnonzero(tails < _LEVEL / N)
    if len(outliers):
        yield _outliers(outliers[np.argsort(-np.abs(z[outliers]))], z, positions)
    if N - len(outliers) < 10:
        return
    rest = np.delete(np.arange(N), outliers)
    along: Variables = {c.label: Scaler.of(c)(c)[rest] for c in inputs.columns.values()}
    yield from _changing_noise(z[rest], along | {None: (t - left_out.error)[rest]})
    # In a table that is sorted by t, neighbors have similar residuals whatever the noise is.
    if (np.diff(t) > 0).any() and (np.diff(t) < 0).any():
        along[None] = rest.astype(np.float64)
    yield from _serial_correlation(z[rest], along)


def _outliers(rows: Indices, z: Array, positions: Indices) -> str:
    if (count := len(rows)) == 1:
        row, size = positions[rows[0]], abs(z[rows[0]])
        return _(
            "Row {row} (counting from 0) is an outlier, {size:.1f} sd from its predicted value.",
            row=row,
            size=size,
        )
    listed = ", ".join(map(str, positions[rows[:5]]))
    return _(
        "{count:,} rows are outliers. The farthest are rows {rows} (counting from 0).",
        count=count,
        rows=listed,
    )


def _changing_noise(z: Array, along: Variables) -> Iterator[str]:
    """Spearman's test of the size of the residuals against each variable."""
    if len(along) == 2 and abs(_correlation(*map(_ranks, along.values()))) > 0.9:
        along = dict([next(iter(along.items()))])  # the prediction only repeats the input
    found = {name: _correlation(_ranks(np.abs(z)), _ranks(v)) for name, v in along.items()}
    name = max(found, key=lambda name: abs(found[name]))
    if abs(found[name]) > max(-ndtri(_LEVEL / 2 / len(found)) / np.sqrt(len(z) - 1), 0.05):
        grows, shrinks = _PREDICTION_CHANGES_NOISE if name is None else _INPUT_CHANGES_NOISE
        yield _(grows if found[name] > 0 else shrinks, name=name)


def _serial_correlation(z: Array, along: Variables) -> Iterator[str]:
    """The correlation of each residual with the next, in the order of each variable."""
    for name, values in along.items():
        group = np.unique(values, return_inverse=True)[1]  # equal values have no order
        series = np.bincount(group, z - z.mean()) / np.sqrt(np.bincount(group))
        if len(series) < 10:
            continue
        found = _correlation(series[:-1], series[1:])
        if found > max(-ndtri(_LEVEL / len(along)) / np.sqrt(len(series)), 0.1):
            remark = _ROWS_CORRELATED if name is None else _INPUT_CORRELATED
            yield _(remark, correlation=found, name=name)
            return


def _ranks(values: Array) -> Array:
    group, counts = np.unique(values, return_inverse=True, return_counts=True)[1:]
    return (counts.cumsum() - counts / 2)[group]


def _correlation(a: Array, b: Array) -> float:
    a, b = a - a.mean(), b - b.mean()
    return float(a @ b / (np.sqrt((a @ a) * (b @ b)) or 1))
