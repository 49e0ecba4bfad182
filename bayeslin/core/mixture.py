"""Predictions averaged over models or over hyperparameters (PRML eq. 3.67, 3.74)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import poch

from . import checks
from .checks import Array
from .predictive import Predictive


@dataclass(frozen=True, eq=False)
class Mixture:
    """At each of N inputs, a mixture of K Gaussians, or of K Student ts if `dof` is finite."""

    probabilities: Array  # shape (K,)
    means: Array  # shape (K, N)
    variances: Array  # shape (K, N)
    dof: float = np.inf

    @property
    def mean(self) -> Array:
        """Shape (N,)."""
        return self.probabilities @ self.means

    @property
    def variance(self) -> Array:
        """The components' own variance plus their disagreement, shape (N,)."""
        return self.probabilities @ (self.variances + (self.means - self.mean) ** 2)

    @property
    def std(self) -> Array:
        """The square root of `variance`."""
        return np.sqrt(self.variance)

    def density(self, t: ArrayLike) -> Array:
        """The density of each value of `t` at each input, shape (len(t), N)."""
        squares = (checks.vector("t", t)[:, None, None] - self.means) ** 2 / self.variances
        if np.isinf(self.dof):
            shape = np.exp(-squares / 2) / np.sqrt(2 * np.pi)
        else:
            constant = poch(self.dof / 2, 0.5) / np.sqrt(np.pi * (self.dof - 2))
            shape = constant * (1 + squares / (self.dof - 2)) ** (-(self.dof + 1) / 2)
        return self.probabilities @ (shape / np.sqrt(self.variances))


def average_models(predictives: Sequence[Predictive], probabilities: ArrayLike) -> Mixture:
    """p(t | x, D) = sum_i p(t | x, M_i, D) p(M_i | D)        (PRML eq. 3.67)"""
    p = checks.probabilities("probabilities", probabilities, len(predictives))
    for each in predictives:
        checks.instance("each of predictives", each, Predictive)
    if len({len(each.mean) for each in predictives}) > 1:
        raise ValueError("predictives differ in length; evaluate every model at the same inputs")
    means, variances = zip(*[(each.mean, each.variance) for each in predictives], strict=True)
    return Mixture(p, np.array(means), np.array(variances))
