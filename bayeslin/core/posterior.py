"""The posterior over the weights (PRML §3.3.1)."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks, linalg
from .gaussian import Gaussian


def posterior(prior: Gaussian, Phi: ArrayLike, t: ArrayLike, *, beta: float) -> Gaussian:
    """Update `prior` with targets `t`, shape (N,), observed at the rows of `Phi`, shape (N, M).

        S_N^-1 = S_0^-1 + beta Phi^T Phi                (PRML eq. 3.51)
        m_N    = S_N (S_0^-1 m_0 + beta Phi^T t)        (PRML eq. 3.50)

    The result can be the prior for further data.
    """
    checks.instance("prior", prior, Gaussian)
    m_0, R_0, M = prior.mean, prior.root, len(prior.mean)
    Phi, t = checks.observations(Phi, t, M)
    beta = checks.positive("beta", beta)
    if len(t) == 0:
        return prior

    # The prior counts as M more observations. The two equations above are then the normal
    # equations of one least-squares problem, which QR solves without forming them.
    rows = np.vstack([np.column_stack([R_0, R_0 @ m_0]), np.sqrt(beta) * linalg.compress(Phi, t)])
    R = linalg.triangle(rows, M)
    R_N, m_N = R[:, :M], linalg.solve(R[:, :M], R[:, M])

    # The gradient of the log posterior should be zero here. One Newton step removes what
    # rounding left of it, which matters when inputs repeat and the prior is faint.
    if linalg.can_refine(R_N):
        gradient = beta * linalg.downhill(Phi, t, m_N) - R_0.T @ (R_0 @ (m_N - m_0))
        m_N = m_N + linalg.solve(R_N, linalg.solve(R_N, gradient, transposed=True))
    return Gaussian._from_root(m_N, R_N)
