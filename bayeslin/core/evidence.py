"""The evidence and the effective number of parameters (PRML §3.5.1, §3.5.3)."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .spectrum import spectrum


def log_evidence(Phi: ArrayLike, t: ArrayLike, *, alpha: ArrayLike, beta: ArrayLike) -> Array:
    """ln p(t | alpha, beta), with the weights integrated out. `alpha` and `beta` broadcast.

    M/2 ln alpha + N/2 ln beta - E(m_N) - 1/2 ln |A| - N/2 ln 2 pi        (PRML eq. 3.86)
    """
    alpha, beta = _precisions(alpha, beta)
    return spectrum(Phi, t).log_evidence(alpha, beta)


def effective_parameters(Phi: ArrayLike, *, alpha: ArrayLike, beta: ArrayLike) -> Array:
    """How many weights the data determine. `alpha` and `beta` broadcast.

    gamma = sum_i lambda_i / (alpha + lambda_i)        (PRML eq. 3.91)
    """
    alpha, beta = _precisions(alpha, beta)
    Phi = checks.design("Phi", Phi)
    return spectrum(Phi, np.zeros(len(Phi))).gamma(alpha / beta)


def _precisions(alpha: ArrayLike, beta: ArrayLike) -> tuple[Array, Array]:
    alpha, beta = checks.precisions("alpha", alpha), checks.precisions("beta", beta)
    try:
        np.broadcast_shapes(alpha.shape, beta.shape)
    except ValueError:
        raise ValueError(
            f"alpha has shape {alpha.shape} and beta {beta.shape}, which do not broadcast; "
            "for a grid, pass alpha[:, None]"
        ) from None
    return alpha, beta
