"""The terms that `fit` tries when it is given no basis.

A curve may bend more sharply beyond the data than it does among them, and the data cannot tell. So
each term has a function on each side that is zero on the training range. Its weight keeps its
prior, and the predictive band widens where the model extrapolates.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Array
from ..locale import N_, _
from .scales import Scaler
from .terms import Term

_EXTRA_CENTERS = 5  # on each side of the data
_BEND = 20  # how much more a curve may bend outside the training range than inside it
_ON_SCALE = {
    "log": (N_("{term} on the log scale"), N_("{term} on the log scale of {column}")),
    "asinh": (N_("{term} on the asinh scale"), N_("{term} on the asinh scale of {column}")),
}


def _outside(u: Array, bend: float, walk: float = 0) -> Array:
    """The two extrapolation functions, for curves that differ from a line by about `bend`.

    Their variance grows like that of a random walk in the slope, and later like that of one
    change of slope. `walk` adds a random walk in the level.
    """
    d = np.maximum(np.column_stack([-u, u - 1]), 0)
    return np.hypot(_BEND * bend * d * np.sqrt(d / (1 + d)), walk * np.sqrt(d))


@dataclass(frozen=True, repr=False)
class Smooth(Term):
    """A trend, and Gaussian basis functions whose width and spacing are 1 / `intervals`."""

    intervals: int

    @property
    def size(self) -> int:
        return 4 + self.intervals + 2 * _EXTRA_CENTERS

    def columns(self, u: Array, scaler: Scaler) -> Array:
        count, values = self.size - 3, np.zeros((len(u), self.size))
        values[:, 0] = 2 * u - 1
        # Past the last centers the variance would fall to zero, so the functions stay level there.
        position = np.clip(u * self.intervals + _EXTRA_CENTERS, 2, count - 3)
        near = min(count, 19)  # the other functions are below rounding
        centers = np.clip(np.rint(position).astype(int) - 9, 0, count - near)[:, None] + range(near)
        np.put_along_axis(values, 1 + centers, np.exp(-((position[:, None] - centers) ** 2) / 2), 1)
        values[:, -2:] = _outside(u, 1 / (1 + 22 / self.intervals**2))
        return values


@dataclass(frozen=True, repr=False)
class Rough(Term):
    """A trend, and a random walk on even knots that is integrated `order` times.

    For orders 0, 1 and 2, the functions are a step, |u − k| and a signed (u − k)² at each knot k.
    """

    intervals: int
    order: int = 0

    @property
    def size(self) -> int:
        return 3 + self.intervals

    def columns(self, u: Array, scaler: Scaler) -> Array:
        n = self.intervals
        offset = u[:, None] - (np.arange(n) + 0.5) / n
        if self.order == 0:  # each step rises along its interval, so that the curve is continuous
            pieces = np.clip(offset * n, -0.5, 0.5)
        else:
            pieces = np.abs(offset) * offset ** (self.order - 1)
        outer = _outside(u, (0.26, 0.1, 0.046)[self.order], walk=self.order == 0)
        return np.column_stack([u - 0.5, pieces / np.sqrt(n), outer])


@dataclass(frozen=True, repr=False)
class Transformed(Term):
    """`term`, applied to asinh((x − center) / width) instead of x.

    That is linear within `width` of `center` and logarithmic beyond. Unlike ln x, it has a value
    for every new input.
    """

    term: Term
    center: float
    width: float
    scale: Literal["log", "asinh"]

    @property
    def size(self) -> int:
        return self.term.size

    def position(self, u: Array, scaler: Scaler) -> Array:
        """The transformed input, which also runs from 0 to 1 over the training range."""
        offsets = scaler.start - self.center + scaler.span * np.append(u, [0, 1])
        v = np.arcsinh(offsets / self.width)
        return (v[:-2] - v[-2]) / (v[-1] - v[-2])

    def columns(self, u: Array, scaler: Scaler) -> Array:
        return self.term.columns(self.position(u, scaler), scaler)

    def __repr__(self) -> str:
        alone, of_column = _ON_SCALE[self.scale]
        message = alone if self.on is None else of_column
        return _(message, term=repr(self.term), column=repr(self.on))
