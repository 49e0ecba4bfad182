"""How well a model predicts targets that it has not seen."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.linalg import qr

from ..arrays import Array
from ..core.spectrum import Spectrum
from ..locale import _


@dataclass(frozen=True)
class Score:
    """How well targets were predicted, against the predictive distribution (PRML §3.3.2).

    Attributes
    ----------
    rmse : float
        The root mean square error of the predictive mean.
    log_density : float
        The mean log predictive density of a target. Higher is better.
    coverage : float
        The fraction of the targets inside the 95% interval.

    Examples
    --------
    >>> import bayeslin as bl
    >>> from bayeslin import terms
    >>> model = bl.fit([1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1], terms.polynomial(1))
    >>> model.score([6, 7], [12.2, 13.7])
    rmse 0.243, mean log density -0.186, 100% inside the 95% interval
    """

    rmse: float
    log_density: float
    coverage: float

    @classmethod
    def of(cls, error: Array, log_density: Array, below: Array) -> Score:
        """`below` is the predicted probability of a target lower than the observed one.

        :meta private:
        """
        inside = np.abs(below - 0.5) <= 0.95 / 2
        rmse = np.sqrt(np.mean(error**2))
        return cls(float(rmse), float(log_density.mean()), float(inside.mean()))

    def __repr__(self) -> str:
        return _(
            "rmse {rmse:.3g}, mean log density {log_density:.3g}, "
            "{coverage:.0%} inside the 95% interval",
            **vars(self),
        )


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Each training target against its prediction from the other points; all of shape (N,)."""

    error: Array
    scale: Array  # of the predictive distribution
    below: Array  # the predicted probability of a lower target
    log_density: Array


def left_out(Phi: Array, t: Array, problem: Spectrum, ratio: Array) -> tuple[Array, Array]:
    """Each target's error when it is left out of the fit, and 1 − k(x_n, x_n).

    `t` must sum to zero. If the center stayed fixed, the error would be the usual residual divided
    by 1 − k(x_n, x_n). But the mean of the other targets is lower by t_n / (N − 1), which adds the
    residual of that constant shift. Both results have one row for each `ratio` of alpha / beta.
    """
    # Each quantity is split into the part outside the basis's span and the part that the prior
    # shrinks away, so that nothing cancels as the fit becomes exact.
    U, N = qr(Phi @ problem.V, mode="economic")[0], len(t)
    outside, shrinkage = len(problem.s) < N, 1 / (1 + problem.s**2 / ratio[:, None])

    def residual(v: Array) -> Array:
        z = v @ U
        return outside * (v - U @ z) + (shrinkage * z) @ U.T

    complement = outside * np.abs(1 - (U**2).sum(axis=1)) + shrinkage @ (U**2).T
    return (residual(t) + t / (N - 1) * residual(np.ones(N))) / complement, complement
