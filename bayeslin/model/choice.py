"""The basis that the evidence prefers, among a constant, a line, and bumps of many widths."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import blas, eigh, norm

from ..core.checks import Array
from ..core.spectrum import Spectrum
from . import scales
from .design import Design, Inputs
from .inputs import Column
from .precisions import usable
from .terms import Gaussian, Polynomial, Terms

# Wide bumps overlap enough to draw very smooth curves. Narrow ones draw rough curves with half as
# many functions, and are spared the trend by a line.
_WIDE = 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32
_NARROW = 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 80, 100, 128, 160, 200, 256, 320
_MOST_ROWS = 10_000  # to compare on
_MOST_CELLS = 10**8  # in Phi


def choose(inputs: Inputs, observed: Column, alpha: float | None, beta: float | None) -> Terms:
    """Each candidate is judged at its own best α and β. A tie goes to the simpler."""
    best: Terms = Polynomial(0)
    t, top = observed.values, -np.inf
    if scales.constant(t):
        return best
    rows = _rows(inputs, t)
    some, targets, spread = inputs[rows], t[rows] - t.mean(), scales.spread(t)
    for basis in _candidates(some, len(t)):
        problem = _quick_spectrum(Design.of(basis, inputs)(some), targets)
        a, b, kind = usable(problem, spread, alpha, beta)
        evidence = float(problem.log_evidence(a, b))
        # A curve through every point leaves nothing to measure the noise with.
        if kind != "infinite_beta" and evidence > top + 1e-6:
            best, top = basis, evidence
    return best


def _candidates(inputs: Inputs, N: int) -> Iterator[Terms]:
    distinct = max(len(np.unique(column.values)) for column in inputs.columns.values())
    most = min(max(_NARROW), _MOST_CELLS // N) // len(inputs.columns)
    yield from (Polynomial(0), Polynomial(1))
    yield from (Gaussian(K, round(2 / (K - 1), 3)) for K in _WIDE if min(2 * distinct, most) >= K)
    yield from (Polynomial(1) + Gaussian(K) for K in _NARROW if min(distinct, most) >= K)


def _rows(inputs: Inputs, t: Array) -> slice | Array:
    """All the rows, or an even spread of them that does not depend on their order."""
    if len(t) <= _MOST_ROWS:
        return slice(None)
    along = np.sum([scales.Ruler.of(c)(c) for c in inputs.columns.values()], axis=0)
    return np.lexsort((t, along))[np.linspace(0, len(t) - 1, _MOST_ROWS).astype(int)]


def _quick_spectrum(Phi: Array, t: Array) -> Spectrum:
    """Through Phi^T Phi: far quicker than the core's, and half its digits do for ranking."""
    squares, V = eigh(blas.dsyrk(1.0, Phi.T), lower=False, driver="evd")
    seen = squares > 1e-12 * squares[-1]
    s, V = np.sqrt(squares[seen]), V[:, seen]
    z = blas.dgemv(1.0, V, blas.dgemv(1.0, Phi.T, t), trans=1) / s
    miss = float(norm(t - blas.dgemv(1.0, Phi.T, blas.dgemv(1.0, V, z / s), trans=1)))
    return Spectrum(len(t), s, V, z, miss, miss <= 1e-6 * norm(t))
