"""The fully Bayesian predictive: w, alpha and beta all integrated out (PRML eq. 3.74).

The hyperpriors are Gamma distributions. Along any line of constant alpha / beta, the integral
over w and beta is the normal-gamma one and gives a Student t. Quadrature sums over the lines.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from . import checks
from .checks import Array
from .mixture import Mixture
from .spectrum import spectrum


@dataclass(frozen=True, eq=False)
class FullyBayesian:
    """The predictive, and the peak of p(ln alpha, ln beta | t) that PRML eq. 3.75 plugs in."""

    predictive: Mixture
    alpha: float
    beta: float


def fully_bayesian(
    Phi: ArrayLike,
    t: ArrayLike,
    Phi_new: ArrayLike,
    *,
    alpha_prior: tuple[float, float],
    beta_prior: tuple[float, float],
    refine: float = 1.0,
    widen: float = 1.0,
) -> FullyBayesian:
    """Predict at the rows of `Phi_new`, given the (shape, rate) of each Gamma hyperprior.

    `refine` divides the grid's step and `widen` multiplies its margins, to test the quadrature.
    """
    from scipy.optimize import minimize_scalar  # slow to load, in a browser most of all

    (a, b), (c, d) = _gamma("alpha_prior", alpha_prior), _gamma("beta_prior", beta_prior)
    problem = spectrum(Phi, t)
    Phi_new = checks.design("Phi_new", Phi_new, len(problem.V))
    shape = a + c + problem.N / 2  # given the ratio, beta ~ Gam(shape, rate(ratio))

    def rate(ratio: Array) -> Array:
        return b * ratio + d + problem.misfit(ratio) / 2

    def log_posterior(log_ratio: Array) -> Array:
        ratio = np.exp(log_ratio)
        return a * log_ratio - problem.complexity(ratio) / 2 - shape * np.log(rate(ratio))

    # The peaks lie between these two ratios. The trapezoid rule converges geometrically once
    # the step is below the width of a peak.
    most = d + float(problem.misfit(np.inf)) / 2
    high = np.log((a + len(problem.s)) * most / (b * c))
    low = np.log(a * d / (shape * (b + float(((problem.z / problem.s) ** 2).sum()))))
    margin = 30 * checks.positive("widen", widen) / min(1, a - 1, c - 1)
    step = 0.4 / np.sqrt(a + len(problem.s) / 2) / checks.positive("refine", refine)
    grid = np.arange(max(low - margin, -600), min(high + margin, 600), step)
    height, ratio = log_posterior(grid), np.exp(grid)
    top = grid[height.argmax()]
    bounds = (top - step, top + step)
    peak = np.exp(minimize_scalar(lambda r: -log_posterior(r), bounds=bounds).x)

    # phi^T S_N phi, in units of the noise: along the directions the data saw, and the rest.
    along = Phi_new @ problem.V
    rest = ((Phi_new - along @ problem.V.T) ** 2).sum(axis=1) * (len(problem.s) < len(problem.V))
    spread = (1 / (ratio[:, None] + problem.s**2)) @ (along**2).T + rest / ratio[:, None]
    scales, dof = (
        np.sqrt(rate(ratio)[:, None] / shape * (1 + spread)),
        np.full((len(grid), 1), 2 * shape),
    )
    mixture = Mixture(softmax(height), problem.weights(ratio) @ Phi_new.T, scales, dof)
    beta = shape / float(rate(peak))
    return FullyBayesian(mixture, float(peak) * beta, beta)


def _gamma(name: str, prior: tuple[float, float]) -> tuple[float, float]:
    pair = checks.precisions(name, prior)
    if pair.shape != (2,) or pair[0] < 1.1:
        raise ValueError(
            f"{name} is {prior}; give (shape, rate) with a shape of 1.1 or more, "
            "because the prior variance becomes infinite at shape 1"
        )
    return float(pair[0]), float(pair[1])
