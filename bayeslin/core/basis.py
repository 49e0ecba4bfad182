"""Basis functions (PRML §3.1). A basis maps N inputs to the design matrix Phi, shape (N, M)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from . import checks
from .checks import Array

Basis = Callable[[ArrayLike], Array]


def polynomial_basis(degree: int) -> Basis:
    """The powers of x from 0 to `degree`: phi_j(x) = x^j."""
    return PolynomialBasis(checks.whole("degree", degree))


def gaussian_basis(centers: ArrayLike, width: float, *, bias: bool = True) -> Basis:
    """Bumps, after a column of ones if `bias`.

        phi_j(x) = exp(-|x - mu_j|^2 / 2 s^2)        (PRML eq. 3.4)

    With `centers` of shape (K, D), the inputs have shape (N, D).
    """
    mu = checks.frozen(checks.points("centers", centers))
    return GaussianBasis(mu, checks.positive("width", width), bias)


def sigmoid_basis(centers: ArrayLike, width: float, *, bias: bool = True) -> Basis:
    """Soft steps, after a column of ones if `bias`.

    phi_j(x) = sigma((x - mu_j) / s)        (PRML eq. 3.5)
    """
    mu = checks.frozen(checks.vector("centers", centers))
    return SigmoidBasis(mu, checks.positive("width", width), bias)


@dataclass(frozen=True)
class PolynomialBasis:
    degree: int

    def __call__(self, x: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            Phi = checks.vector("x", x)[:, None] ** np.arange(self.degree + 1)
        if not np.isfinite(Phi).all():
            raise ValueError(
                f"x to the power {self.degree} overflows; rescale x or lower the degree"
            )
        return Phi


@dataclass(frozen=True, eq=False)
class GaussianBasis:
    centers: Array
    width: float
    bias: bool

    def __call__(self, x: ArrayLike) -> Array:
        distance = distances(checks.points("x", x, self.centers.shape[1]), self.centers)
        return _with_bias(np.exp(-0.5 * (distance / self.width) ** 2), self.bias)


@dataclass(frozen=True, eq=False)
class SigmoidBasis:
    centers: Array
    width: float
    bias: bool

    def __call__(self, x: ArrayLike) -> Array:
        steps = expit((checks.vector("x", x)[:, None] - self.centers) / self.width)
        return _with_bias(steps, self.bias)


def distances(a: Array, b: Array) -> Array:
    """From each row of `a` to each row of `b`."""
    if a.shape[1] == 1:
        return np.abs(a - b.T)
    from scipy.spatial.distance import cdist  # slow to load, in a browser most of all

    return cdist(a, b)


def _with_bias(Phi: Array, bias: bool) -> Array:
    return np.hstack([np.ones((len(Phi), 1)), Phi]) if bias else Phi
