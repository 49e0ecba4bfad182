"""A user's own points, as a figure plots them."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from ..arrays import Array
from ..data import real
from ..model import dates, inputs, scales
from ..model.inputs import Column
from ..model.names import axis_names

MOST_POINTS = 20_000


@dataclass(frozen=True, eq=False)
class UserData:
    """Dates are plotted as years, so that a slider or an edit can hold one as a plain number."""

    x: Array
    t: Array
    columns: tuple[Column, Column]  # as they were given
    ends: tuple[float, float]  # the range that a basis spans
    t_limits: tuple[float, float]  # limits that contain every target, shown or not
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # of α and β

    @classmethod
    def of(cls, data: Any) -> "UserData":
        """Check `(x, t)`: whatever `fit` takes, with one input."""
        if not isinstance(data, tuple | list) or len(data) != 2:
            raise TypeError('data must be a pair (x, t), such as (table["year"], table["ppm"])')
        count = max((len(column) for column in data if isinstance(column, Sized)), default=0)
        _refuse_too_many(count)  # before reading them
        first = inputs.single("x", data[0])
        _refuse_too_many(len(first.values))
        second = inputs.targets("t", data[1], "x", len(first.values))
        inputs.refuse_reordered(x=data[0], t=data[1])
        x, t = dates.years(first.values) if first.dated else first.values, second.values
        for name, values in ("x", x), ("t", t):
            size = np.abs(values).max()
            if size and not 1e-60 < size < 1e60:
                raise ValueError(f"{name} reaches {size:g}; rescale it to between 1e-60 and 1e60")
            if np.ptp(values) < 1e-11 * size and not scales.constant(values):
                remedy = "give seconds" if values is x and first.dated else "subtract its mean"
                raise ValueError(f"{name} varies too little for its size to plot; {remedy}")
        scaler = scales.Scaler.of(replace(first, values=x))
        margin = scales.spread(t) if scales.constant(t) else 0.2 * float(np.ptp(t))
        limits = float(t.min()) - margin, float(t.max()) + margin
        return cls(x, t, (first, second), (scaler.start, scaler.start + scaler.span), limits)

    @property
    def names(self) -> list[str | None]:
        """The names of x and t, for `shown`."""
        return axis_names(self.columns)

    @property
    def imports(self) -> str:
        """The import statement that `literal` needs."""
        return "import numpy as np; " * self.columns[0].dated

    def literal(self) -> str:
        """The points as Python."""
        x = repr(self.x.tolist())
        if self.columns[0].dated:
            written = np.datetime_as_string(self.columns[0].values, unit="auto").tolist()
            x = f"np.array({written}, 'datetime64')"
        return f"({x}, {self.t.tolist()})"


@cache
def bundled(name: str) -> UserData:
    """One of the package's real data sets."""
    return UserData.of([{column: values} for column, values in real.columns(name).items()])


def _refuse_too_many(count: int) -> None:
    if count > MOST_POINTS:
        raise ValueError(
            f"data has {count:,} points and a figure takes at most {MOST_POINTS:,}; "
            "take a subset, or call bayeslin.fit, which has no limit"
        )
