"""Where to put local basis functions when the input has several dimensions (PRML §3.6)."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array


def grid_centers(K: int, D: int) -> Array:
    """The middles of the K^D cells that tile the unit cube, shape (K^D, D). At most a million."""
    K, D = checks.whole("K", K, least=1), checks.whole("D", D, least=1)
    if D > 20 or K**D > 10**6:
        raise ValueError(f"K^D = {K}^{D} is past a million centers or 20 dimensions; lower K or D")
    return (np.indices((K,) * D).reshape(D, -1).T + 0.5) / K


def data_centers(x: ArrayLike, count: int) -> Array:
    """`count` of the inputs, each the farthest from those chosen before; shape (count, D)."""
    x, count = checks.points("x", x), checks.whole("count", count)
    if count > len(x):
        raise ValueError(f"count is {count} but x has {len(x)} points; ask for fewer centers")
    chosen, distance = [], np.full(len(x), np.inf)
    for _ in range(count):
        chosen.append(int(distance.argmax()))
        distance = np.minimum(distance, ((x - x[chosen[-1]]) ** 2).sum(axis=1))
    return x[chosen]
