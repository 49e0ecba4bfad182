"""Unknown noise: the conjugate prior over w and beta together (PRML ex. 3.12, 3.13, 3.23)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .gaussian import Gaussian
from .posterior import posterior
from .predictive import StudentPredictive, predictive


@dataclass(frozen=True, init=False, eq=False)
class NormalGamma:
    """N(w | mean, covariance / beta) Gam(beta | a, b), with rate b (PRML eq. 3.112). Immutable."""

    _weights: Gaussian  # w given beta = 1
    a: float
    b: float

    def __init__(self, mean: ArrayLike, covariance: ArrayLike, a: float, b: float) -> None:
        a, b = checks.positive("a", a), checks.positive("b", b)
        vars(self).update(_weights=Gaussian(mean, covariance), a=a, b=b)

    @property
    def mean(self) -> Array:
        """The mean of w, shape (M,)."""
        return self._weights.mean

    @property
    def covariance(self) -> Array:
        """The covariance of w in units of the noise variance, shape (M, M)."""
        return self._weights.covariance


def normal_gamma_posterior(prior: NormalGamma, Phi: ArrayLike, t: ArrayLike) -> NormalGamma:
    """Update `prior` with data (PRML eq. 3.113).

    m_N and S_N are those of the Gaussian posterior with beta = 1, and

        a_N = a_0 + N / 2
        b_N = b_0 + (|t - Phi m_N|^2 + (m_N - m_0)^T S_0^-1 (m_N - m_0)) / 2
    """
    checks.instance("prior", prior, NormalGamma)
    Phi, t = checks.observations(Phi, t, len(prior.mean))
    weights = posterior(prior._weights, Phi, t, beta=1.0)
    residual, shift = t - Phi @ weights.mean, prior._weights.root @ (weights.mean - prior.mean)
    b_N = prior.b + float(residual @ residual + shift @ shift) / 2
    result = object.__new__(NormalGamma)  # going through a covariance would lose digits
    vars(result).update(_weights=weights, a=prior.a + len(t) / 2, b=b_N)
    return result


def normal_gamma_log_evidence(prior: NormalGamma, Phi: ArrayLike, t: ArrayLike) -> float:
    """ln p(t), with both w and beta integrated out (PRML eq. 3.118)."""
    post = normal_gamma_posterior(prior, Phi, t)

    def log_normalizer(p: NormalGamma) -> float:
        return math.lgamma(p.a) - p.a * math.log(p.b) - p._weights.log_det_precision / 2

    return log_normalizer(post) - log_normalizer(prior) - np.size(t) / 2 * math.log(2 * math.pi)


def student_predictive(weights: NormalGamma, Phi: ArrayLike) -> StudentPredictive:
    """The distribution of a new target at each row of `Phi` (PRML eq. 3.114).

    scale^2 = (b_N / a_N) (1 + phi(x)^T S_N phi(x)),  dof = 2 a_N
    """
    checks.instance("weights", weights, NormalGamma)
    unit = predictive(weights._weights, Phi, beta=1.0)
    return StudentPredictive(unit.mean, np.sqrt(weights.b / weights.a) * unit.std, 2 * weights.a)
