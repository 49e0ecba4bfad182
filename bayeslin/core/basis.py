"""Basis functions (PRML 3.1). A basis maps N inputs to the design matrix Phi, shape (N, M)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from scipy.special import expit

from . import checks
from .checks import Array

Basis = Callable[[ArrayLike], Array]


def polynomial_basis(degree: int) -> Basis:
    """The powers of x from 0 to `degree`: phi_j(x) = x^j."""
    powers = np.arange(checks.whole("degree", degree) + 1)

    def basis(x: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            Phi = checks.vector("x", x)[:, None] ** powers
        if not np.isfinite(Phi).all():
            raise ValueError(f"x to the power {degree} overflows; rescale x or lower the degree")
        return Phi

    return basis


def gaussian_basis(centers: ArrayLike, width: float, *, bias: bool = True) -> Basis:
    """Bumps, after a column of ones if `bias`.

        phi_j(x) = exp(-|x - mu_j|^2 / 2 s^2)        (PRML eq. 3.4)

    With `centers` of shape (K, D), the inputs have shape (N, D).
    """
    mu = checks.frozen(checks.points("centers", centers))
    s = checks.positive("width", width)

    def basis(x: ArrayLike) -> Array:
        distance = cdist(checks.points("x", x, mu.shape[1]), mu)
        return _with_bias(np.exp(-0.5 * (distance / s) ** 2), bias)

    return basis


def sigmoid_basis(centers: ArrayLike, width: float, *, bias: bool = True) -> Basis:
    """Soft steps, after a column of ones if `bias`.

    phi_j(x) = sigma((x - mu_j) / s)        (PRML eq. 3.5)
    """
    mu = checks.frozen(checks.vector("centers", centers))
    s = checks.positive("width", width)

    def basis(x: ArrayLike) -> Array:
        return _with_bias(expit((checks.vector("x", x)[:, None] - mu) / s), bias)

    return basis


def _with_bias(Phi: Array, bias: bool) -> Array:
    return np.hstack([np.ones((len(Phi), 1)), Phi]) if bias else Phi
