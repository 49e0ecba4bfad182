"""The predictive distribution (PRML 3.3.2)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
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


def predictive(weights: Gaussian, Phi: ArrayLike, *, beta: float) -> Predictive:
    """The distribution of a new target at each row of `Phi`.

    mean     = m_N^T phi(x)                          (PRML eq. 3.58)
    variance = 1 / beta + phi(x)^T S_N phi(x)        (PRML eq. 3.59)
    """
    checks.instance("weights", weights, Gaussian)
    Phi, beta = checks.design("Phi", Phi, len(weights.mean)), checks.positive("beta", beta)
    model_variance = (weights.whiten(Phi) ** 2).sum(axis=1)
    return Predictive(Phi @ weights.mean, 1 / beta + model_variance, model_variance)
