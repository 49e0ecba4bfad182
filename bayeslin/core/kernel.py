"""The equivalent kernel (PRML §3.3.3)."""

from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .gaussian import Gaussian


def equivalent_kernel(
    weights: Gaussian, Phi_a: ArrayLike, Phi_b: ArrayLike, *, beta: float
) -> Array:
    """How much a target seen at each row of `Phi_b` counts in the mean at each row of `Phi_a`.

        k(x, x') = beta phi(x)^T S_N phi(x')        (PRML eq. 3.62)

    The result has shape (len(Phi_a), len(Phi_b)).
    """
    checks.instance("weights", weights, Gaussian)
    M, beta = len(weights.mean), checks.positive("beta", beta)
    Phi_a, Phi_b = checks.design("Phi_a", Phi_a, M), checks.design("Phi_b", Phi_b, M)
    return beta * weights.whiten(Phi_a) @ weights.whiten(Phi_b).T
