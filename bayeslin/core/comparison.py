"""Bayesian model comparison (PRML §3.4)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from . import checks, linalg
from .checks import Array
from .gaussian import Gaussian
from .spectrum import spectrum


def model_posterior(log_evidences: ArrayLike, *, prior: ArrayLike | None = None) -> Array:
    """p(M_i | D), proportional to p(M_i) p(D | M_i) (PRML eq. 3.66). The default prior is even.

    The log Bayes factor between two models is the difference of their log evidences.
    """
    evidence = checks.vector("log_evidences", log_evidences)
    if len(evidence) == 0:
        raise ValueError("log_evidences is empty; give one value per model")
    p = np.ones(len(evidence)) if prior is None else prior
    with np.errstate(divide="ignore"):  # a model that the prior rules out stays out
        return softmax(evidence + np.log(checks.probabilities("prior", p, len(evidence))))


def occam_estimate(Phi: ArrayLike, t: ArrayLike, *, alpha: float, beta: float) -> float:
    """The log evidence, roughly: the best fit, less a penalty for each weight.

        ln p(D | w_MAP) + M ln(width of posterior / width of prior)        (PRML eq. 3.72)

    A Gaussian's width is taken as sqrt(2 pi) standard deviations, and the ratio as the geometric
    mean over the M axes. The estimate then exceeds the exact value by alpha/2 m_N^T m_N.
    """
    alpha, beta = checks.positive("alpha", alpha), checks.positive("beta", beta)
    problem = spectrum(Phi, t)
    fit = problem.N * np.log(beta / (2 * np.pi)) - beta * problem.residual_squares(alpha / beta)
    return float(fit - problem.complexity(alpha / beta)) / 2


def prior_predictive(Phi: ArrayLike, *, alpha: float, beta: float) -> Gaussian:
    """The data sets that a model expects: N(t | 0, I / beta + Phi Phi^T / alpha), over N targets.

    Its log density at the observed t is the log evidence (PRML ex. 3.16).
    """
    alpha, beta = checks.positive("alpha", alpha), checks.positive("beta", beta)
    Phi = checks.design("Phi", Phi)
    N = checks.whole("the number of rows of Phi", len(Phi), least=1)
    rows = np.vstack([Phi.T / np.sqrt(alpha), np.eye(N) / np.sqrt(beta)])
    U = linalg.triangle(rows[:, ::-1], N).T[::-1, ::-1]  # upper, with U U^T the covariance
    return Gaussian._from_root(np.zeros(N), linalg.solve(U, np.eye(N)))


def kl_divergence(p: Gaussian, q: Gaussian) -> float:
    """The mean of ln p - ln q under p.

    Between two prior predictives it is the expected log Bayes factor (PRML eq. 3.73).
    """
    checks.instance("p", p, Gaussian)
    checks.instance("q", q, Gaussian)
    if len(p.mean) != len(q.mean):
        raise ValueError(f"p has {len(p.mean)} dimensions and q {len(q.mean)}; make them equal")
    trace, shift = (p.whiten(q.root) ** 2).sum(), ((q.root @ (p.mean - q.mean)) ** 2).sum()
    return float(trace - len(p.mean) + shift + p.log_det_precision - q.log_det_precision) / 2
