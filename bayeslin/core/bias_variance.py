"""The bias-variance decomposition, from fits to many data sets (PRML §3.2)."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from . import checks


@dataclass(frozen=True)
class BiasVariance:
    """With the noise variance, they add up to the expected squared error (PRML eq. 3.41)."""

    bias_squared: float
    variance: float


def bias_variance(predictions: ArrayLike, truth: ArrayLike) -> BiasVariance:
    """`predictions` has a row for each of L data sets, shape (L, N); `truth` has shape (N,).

    ybar(x)  = mean over l of y_l(x)                            (PRML eq. 3.45)
    bias^2   = mean over n of (ybar(x_n) - h(x_n))^2            (PRML eq. 3.46)
    variance = mean over n and l of (y_l(x_n) - ybar(x_n))^2    (PRML eq. 3.47)
    """
    y, h = checks.real("predictions", predictions), checks.vector("truth", truth)
    if y.ndim != 2 or y.shape[1] != len(h) or y.size == 0:
        raise ValueError(
            f"predictions has shape {y.shape} but truth has {len(h)} values; "
            "give one row for each data set and one column for each input"
        )
    average = y.mean(axis=0)
    return BiasVariance(float(((average - h) ** 2).mean()), float(((y - average) ** 2).mean()))
