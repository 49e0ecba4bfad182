"""The book's way up the evidence: a fixed-point iteration (PRML §3.5.2, §3.5.3)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .spectrum import spectrum


@dataclass(frozen=True, eq=False)
class Reestimation:
    """Every (alpha, beta) visited, the start first, and whether the last is a fixed point."""

    alphas: Array
    betas: Array
    converged: bool


def reestimate(
    Phi: ArrayLike,
    t: ArrayLike,
    *,
    alpha: float,
    beta: float,
    update_beta: bool = True,
    steps: int = 500,
) -> Reestimation:
    """Iterate from a start, for at most `steps` steps.

        alpha    <- gamma / m_N^T m_N                      (PRML eq. 3.92)
        1 / beta <- |t - Phi m_N|^2 / (N - gamma)          (PRML eq. 3.95)

    This may settle on a lower peak than `maximize_evidence` finds. If a precision runs off to
    infinity, the path ends there and has not converged.
    """
    path = [np.array([checks.positive("alpha", alpha), checks.positive("beta", beta)])]
    problem, converged = spectrum(Phi, t), False
    for _ in range(checks.whole("steps", steps)):
        with np.errstate(all="ignore"):  # a runaway is caught just below
            ratio = path[-1][0] / path[-1][1]
            gamma = problem.gamma(ratio)
            new = np.array([gamma / problem.weight_squares(ratio), path[-1][1]])
            if update_beta:
                new[1] = (problem.N - gamma) / problem.residual_squares(ratio)
        if not (np.isfinite(new).all() and new.min() > 0):
            break
        path.append(new)
        if np.abs(np.log(new) - np.log(path[-2])).max() < 1e-9:
            # With an exact fit, beta stalls only because the residual has become rounding.
            converged = not (update_beta and problem.exact and len(problem.s) < problem.N)
            break
    alphas, betas = np.transpose(path)
    return Reestimation(alphas, betas, converged)


def large_n_estimates(
    Phi: ArrayLike, t: ArrayLike, *, alpha: float, beta: float
) -> tuple[float, float]:
    """One re-estimate of (alpha, beta) that assumes N >> M, and so gamma = M.

    alpha = M / 2 E_W(m_N),  beta = N / 2 E_D(m_N)        (PRML eq. 3.98, 3.99)
    """
    ratio = checks.positive("alpha", alpha) / checks.positive("beta", beta)
    problem = spectrum(Phi, t)
    two_E_W, two_E_D = float(problem.weight_squares(ratio)), float(problem.residual_squares(ratio))
    M, N = len(problem.V), problem.N
    return M / two_E_W if two_E_W else np.inf, N / two_E_D if two_E_D else np.inf
