"""Gaussian processes: regression from a kernel alone (PRML 3.3.3, 6.4.2)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .basis import Basis, gaussian_basis
from .checks import Array
from .gaussian import isotropic_prior
from .posterior import posterior
from .predictive import Predictive, predictive

Kernel = Callable[[ArrayLike, ArrayLike], Array]


def basis_kernel(basis: Basis, *, alpha: float) -> Kernel:
    """The prior covariance that a basis implies: phi(x)^T phi(x') / alpha (PRML eq. 6.54)."""
    alpha = checks.positive("alpha", alpha)
    return lambda a, b: basis(a) @ basis(b).T / alpha


def squared_exponential_kernel(length: float, *, variance: float = 1.0) -> Kernel:
    """variance * exp(-|x - x'|^2 / 2 length^2), which no finite basis can give."""
    length, variance = checks.positive("length", length), checks.positive("variance", variance)
    return lambda a, b: variance * gaussian_basis(b, length, bias=False)(a)


def process_predictive(
    kernel: Kernel, x: ArrayLike, t: ArrayLike, x_new: ArrayLike, *, beta: float
) -> Predictive:
    """The distribution of a new target at each of `x_new`, with C = K + I / beta:

        mean     = k^T C^-1 t                          (PRML eq. 6.66)
        variance = k(x, x) + 1 / beta - k^T C^-1 k     (PRML eq. 6.67)

    As written, that takes an N × N matrix and a subtraction that can go negative. Instead the
    kernel is factored as L L^T over all the inputs. The curve is then L times independent
    standard normals, and conditioning those on `t` gives the same two formulas.
    """
    seen, t = checks.points("x", x), checks.vector("t", t)
    if len(seen) != len(t):
        raise ValueError(f"t has {len(t)} values but x has {len(seen)}; give one target per input")
    inputs = np.vstack([seen, checks.points("x_new", x_new, seen.shape[1])])
    L = _factor(kernel, inputs[:, 0] if inputs.shape[1] == 1 else inputs)
    normals = posterior(isotropic_prior(L.shape[1], alpha=1.0), L[: len(t)], t, beta=beta)
    return predictive(normals, L[len(t) :], beta=beta)


def _factor(kernel: Kernel, x: Array) -> Array:
    """Pivoted Cholesky: add the column of K that is least explained, until rounding is left."""
    blocks = np.array_split(x, len(x) // 128 + 1)
    left = np.concatenate([np.diag(checks.real("kernel", kernel(b, b))) for b in blocks])
    scale, columns = np.abs(left).max(initial=0), np.zeros((1, len(x)))
    while left.max(initial=0) > 1e-15 * len(columns) ** 0.5 * scale:
        i = int(left.argmax())
        column = (kernel(x, x[i : i + 1])[:, 0] - columns[:, i] @ columns) / np.sqrt(left[i])
        columns, left = np.vstack([columns, column]), left - column**2
        left[i] = 0
    if left.min(initial=0) < -1e-8 * scale:
        raise ValueError("kernel gives a negative variance; use a positive semidefinite one")
    return columns.T
