"""A user's own points: checked once, and measured so that a plate can adopt their units."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..core import checks
from ..core.checks import Array

MOST_POINTS = 20_000


@dataclass(frozen=True)
class Units:
    """Where the basis lies in x, and the center and unit of t. The defaults suit the sine."""

    start: float = 0.0
    span: float = 1.0
    center: float = 0.0
    unit: float = 1.0
    t_limits: tuple[float, float] = (-1.6, 1.6)


@dataclass(frozen=True, eq=False)
class OwnData:
    """The points, their units, and a name for each axis if they came with one."""

    x: Array
    t: Array
    units: Units
    names: tuple[str | None, ...]
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # of its sliders

    def literal(self) -> tuple[list[float], list[float]]:
        """The points in a form whose repr is Python."""
        return self.x.tolist(), self.t.tolist()


def own_data(data: Any) -> OwnData:
    """Check `(x, t)`: lists, arrays or pandas Series."""
    if not isinstance(data, tuple | list) or len(data) != 2:
        raise TypeError('data must be a pair (x, t), such as (table["year"], table["ppm"])')
    count = max((len(column) for column in data if isinstance(column, Sized)), default=0)
    if count > MOST_POINTS:
        raise ValueError(
            f"data has {count:,} points and a figure takes at most {MOST_POINTS:,}; "
            "take a subset, or call bayeslin.posterior, which has no limit"
        )
    x, t = checks.vector("x", data[0]), checks.vector("t", data[1])
    if len(x) != len(t):
        raise ValueError(f"t has {len(t)} values but x has {len(x)}; give one target per input")
    if len(x) == 0:
        raise ValueError("data has no points; give at least one")
    for name, column in ("x", x), ("t", t):
        size, spread = np.abs(column).max(), np.ptp(column)
        if size and not 1e-60 < size < 1e60:
            raise ValueError(f"{name} reaches {size:g}; rescale it to between 1e-60 and 1e60")
        if 0 < spread < 1e-11 * size:
            raise ValueError(f"{name} varies too little for its size to plot; subtract its mean")

    span = float(np.ptp(x) or abs(x[0]) or 1)
    unit = float(np.sqrt(2) * t.std() if np.ptp(t) else abs(t[0]) or 1)  # 1 for a sine
    margin = 0.2 * float(np.ptp(t)) or unit
    limits = float(t.min()) - margin, float(t.max()) + margin
    units = Units(float(x.min() + x.max() - span) / 2, span, float(t.mean()), unit, limits)
    labels = (getattr(column, "name", None) for column in data)
    names = tuple(
        " ".join(label.split())[:40] if isinstance(label, str) else None for label in labels
    )
    return OwnData(checks.frozen(x), checks.frozen(t), units, names)
