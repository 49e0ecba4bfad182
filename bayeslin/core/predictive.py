"""The predictive distribution (PRML §3.3.2)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import bell, checks
from .checks import Array
from .gaussian import Gaussian


@dataclass(frozen=True, eq=False)
class Predictive:
    """A Gaussian over the target at each of N inputs; every field has shape (N,)."""

    mean: Array
    variance: Array
    model_variance: Array  # the part of `variance` that is doubt about the curve, not noise

    @property
    def std(self) -> Array:
        """The square root of `variance`."""
        return np.sqrt(self.variance)

    def interval(self, level: float = 0.95) -> tuple[Array, Array]:
        """The low and high ends that hold a share `level` of new targets, with equal tails."""
        return StudentPredictive(self.mean, self.std, np.inf).interval(level)

    def log_density(self, t: ArrayLike) -> Array:
        """ln p(t_n) of the target at each input, shape (N,)."""
        return StudentPredictive(self.mean, self.std, np.inf).log_density(t)


@dataclass(frozen=True, eq=False)
class StudentPredictive:
    """A Student t over the target at each of N inputs; `mean` and `scale` have shape (N,)."""

    mean: Array
    scale: Array
    dof: float

    @property
    def variance(self) -> Array:
        """Infinite up to two degrees of freedom."""
        return self.scale**2 * bell.variance(self.dof)

    @property
    def std(self) -> Array:
        """The square root of `variance`."""
        return np.sqrt(self.variance)

    def interval(self, level: float = 0.95) -> tuple[Array, Array]:
        """The low and high ends that hold a share `level` of new targets, with equal tails."""
        reach = bell.reach(level, self.dof) * self.scale
        return self.mean - reach, self.mean + reach

    def log_density(self, t: ArrayLike) -> Array:
        """ln p(t_n) of the target at each input, shape (N,)."""
        z = (bell.targets(t, len(self.mean)) - self.mean) / self.scale
        return bell.log_density(z, self.dof) - np.log(self.scale)


def predictive(weights: Gaussian, Phi: ArrayLike, *, beta: float) -> Predictive:
    """The distribution of a new target at each row of `Phi`.

    mean     = m_N^T phi(x)                          (PRML eq. 3.58)
    variance = 1 / beta + phi(x)^T S_N phi(x)        (PRML eq. 3.59)
    """
    checks.instance("weights", weights, Gaussian)
    Phi, beta = checks.design("Phi", Phi, len(weights.mean)), checks.positive("beta", beta)
    model_variance = (weights.whiten(Phi) ** 2).sum(axis=1)
    return Predictive(Phi @ weights.mean, 1 / beta + model_variance, model_variance)
