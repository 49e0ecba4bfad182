"""The q-norm prior (PRML eq. 3.56): Gaussian at q = 2, the lasso's prior at q = 1."""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import checks, linalg
from .checks import Array


def q_prior_log_density(w: ArrayLike, *, alpha: float, q: float) -> Array:
    """ln p(w | alpha) for w of shape (..., M); the result has shape (...).

    p = [q/2 (alpha/2)^(1/q) / Gamma(1/q)]^M exp(-alpha/2 sum_j |w_j|^q)        (PRML eq. 3.56)
    """
    w = np.atleast_1d(checks.real("w", w))
    alpha, q = checks.positive("alpha", alpha), checks.positive("q", q)
    constant = math.log(q / 2) + math.log(alpha / 2) / q - math.lgamma(1 / q)
    return (constant - alpha / 2 * np.abs(w) ** q).sum(axis=-1)


def q_prior_mode(Phi: ArrayLike, t: ArrayLike, *, alpha: float, beta: float, q: float) -> Array:
    """The most probable pair of weights, to about seven digits. `Phi` has two columns.

    Below q = 1 the posterior has several peaks, so this is a search: for each first weight on a
    grid take the best second weight, then zoom in. Weights that should be zero are exactly zero.
    """
    rows = linalg.compress(*checks.observations(Phi, t, 2))
    (u, v, c), q = rows.T, checks.positive("q", q)
    penalty = checks.positive("alpha", alpha) / checks.positive("beta", beta)

    def best_along(column: Array, targets: Array) -> Array:
        size = float(column @ column)
        if size == 0:
            return np.zeros(len(targets))
        return _shrink(targets @ column / size, penalty / size, q)

    def best_of(first: Array) -> Array:
        w = np.column_stack([first, best_along(v, c - np.outer(first, u))])
        cost = ((c - w @ rows[:, :2].T) ** 2).sum(axis=1) + penalty * (np.abs(w) ** q).sum(axis=1)
        return w[np.argmax(cost <= cost.min() * (1 + 4e-16))]  # the earliest wins a tie

    # The mode fits no better than least squares, so its q-norm cannot be larger.
    reach = (np.abs(np.linalg.lstsq(rows[:, :2], c, rcond=None)[0]) ** q).sum() ** (1 / q)
    first, steps = 0.0, np.linspace(-1, 1, 257)
    for _ in range(6):
        first, reach = best_of(first + reach * steps)[0], reach / 64
    return best_of(np.array([0.0, best_along(u, c[None])[0], first])) + 0.0  # no negative zero


def _shrink(free: Array, k: float, q: float) -> Array:
    """The w that minimizes (w - free)^2 + k |w|^q, for each value of `free`."""
    size = np.abs(free)
    if q == 1:
        return np.sign(free) * np.maximum(size - k / 2, 0)
    # Newton on w + (k q / 2) w^(q-1) = size. In logarithms it is convex, so it cannot overshoot.
    with np.errstate(all="ignore"):  # where there is no root it fails, and zero wins below
        goal = log_w = np.log(size)
        for _ in range(12):
            total = np.logaddexp(log_w, math.log(k * q / 2) + (q - 1) * log_w)
            log_w = log_w - (total - goal) / (q - 1 + (2 - q) * np.exp(log_w - total))
        w = np.exp(log_w)
        return np.where(w * (w - 2 * size) + k * w**q < 0, np.sign(free) * w, 0.0)
