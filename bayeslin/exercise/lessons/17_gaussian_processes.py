"""Lesson 17: Gaussian processes."""

from collections.abc import Callable

import numpy as np

from . import N_AT_LEAST_1, Array, Draw, TaskList

TASKS = TaskList()


def _kernel_matrices(d: Draw) -> tuple[Array, Array, Array]:
    """Three parts of one covariance matrix, so that they are consistent with each other."""
    joint = d.covariance(d.N + (2 if d.N != 2 else 3))
    return joint[: d.N, : d.N], joint[: d.N, d.N :], np.diag(joint)[d.N :].copy()


def _predict_with(
    kernel: Callable[[Array], Array], x: Array, t: Array, x_new: Array, beta: float
) -> tuple[Array, Array]:
    """The prediction from another function of the difference between two inputs."""
    K, K_cross = kernel(np.subtract.outer(x, x)), kernel(np.subtract.outer(x, x_new))
    return gp_predict(K, K_cross, np.ones(len(x_new)), t, beta)


def _with_squared_influences(
    K: Array, K_cross: Array, prior_variance: Array, t: Array, beta: float
) -> tuple[Array, Array]:
    G = np.linalg.solve(K + np.eye(len(t)) / beta, K_cross)
    return G.T @ t, prior_variance - np.sum(G * G, axis=0) + 1 / beta


def _evidence_with(fit: float = 1, penalty: float = 1, constant: float = 1) -> Callable[..., float]:
    """The log evidence, with each of its terms multiplied by a factor."""

    def mistake(K: Array, t: Array, beta: float) -> float:
        C = K + np.eye(len(t)) / beta
        terms = [t @ np.linalg.solve(C, t), np.linalg.slogdet(C)[1], len(t) * np.log(2 * np.pi)]
        return -np.dot([fit, penalty, constant], terms) / 2

    return mistake


def _with_fit(inverse: Callable[[Array, Array], Array]) -> Callable[..., float]:
    """The log evidence, with `inverse(K, C)` in place of the inverse of C."""

    def mistake(K: Array, t: Array, beta: float) -> float:
        C = K + np.eye(len(t)) / beta
        return _evidence_with(fit=0)(K, t, beta) - t @ inverse(K, C) @ t / 2

    return mistake


def _with_penalty(log_det: Callable[[Array], float]) -> Callable[..., float]:
    """The log evidence, with `log_det(C)` in place of ln |C|."""

    def mistake(K: Array, t: Array, beta: float) -> float:
        return _evidence_with(penalty=0)(K, t, beta) - log_det(K + np.eye(len(t)) / beta) / 2

    return mistake


def _smooth(K: Array, C: Array, t: Array, beta: float) -> Array:
    return K @ np.linalg.solve(C + np.eye(len(t)) / beta, t)


def _trend_first(K_trend: Array, K_seasons: Array, t: Array, beta: float) -> Array:
    """Fit the trend, then the seasons to what is left, and then the trend again."""
    seasonal = _smooth(K_seasons, K_seasons, t - _smooth(K_trend, K_trend, t, beta), beta)
    return _smooth(K_trend, K_trend, t - seasonal, beta)


@TASKS.function(
    sizes=N_AT_LEAST_1,
    arguments={"K, K_cross, prior_variance": _kernel_matrices},
    hint_text="`np.linalg.solve(K + np.eye(len(t)) / beta, K_cross)` has the vector $g$ of each "
    "new input as a column. The mean is $g^T t$, and the data reduce the variance by $k_*^T g$.",
    common_mistakes={
        "The variance of a new target must include the noise variance 1/β.": (
            lambda solve, beta: (solve()[0], solve()[1] - 1 / beta)
        ),
        "`K` contains no noise. Add 1/β to its diagonal to get the matrix C.": (
            lambda solve, K, beta: solve(K=K - np.eye(len(K)) / beta)
        ),
        "The noise is missing both from the matrix C and from the predictive variance.": (
            lambda solve: solve(beta=np.inf)
        ),
        "Add 1/β to the diagonal of `K` only. The noise of different targets is independent.": (
            lambda solve, K, beta: solve(K=K + (1 - np.eye(len(K))) / beta)
        ),
        "The data reduce the variance, so their term must be subtracted.": (
            lambda solve, prior_variance, beta: (
                solve()[0],
                2 * (prior_variance + 1 / beta) - solve()[1],
            )
        ),
        "Your variance lacks the prior variance, from which the term of the data is subtracted.": (
            lambda solve, prior_variance: (solve()[0], solve()[1] - prior_variance)
        ),
        "The matrix C needs the noise variance 1/β on its diagonal, and you add β.": (
            lambda solve, K, beta: solve(K=K + (beta - 1 / beta) * np.eye(len(K)))
        ),
        "You multiply by C. The formulas need its inverse.": lambda solve, K, beta: solve(
            K=np.linalg.inv(K + np.eye(len(K)) / beta) - np.eye(len(K)) / beta
        ),
        "The data reduce the variance by k*ᵀg, and not by gᵀg. Multiply by `K_cross`.": (
            _with_squared_influences
        ),
        "You sum over all the new inputs. Use `axis=0` to get one sum for each column.": (
            lambda solve, prior_variance, beta: (
                solve()[0],
                prior_variance + 1 / beta - np.sum(prior_variance + 1 / beta - solve()[1]),
            )
        ),
    },
)
def gp_predict(
    K: Array, K_cross: Array, prior_variance: Array, t: Array, beta: float
) -> tuple[Array, Array]:
    """One call of `solve` gives the influences $g = C^{-1} k_*$ for all the new inputs, as the
    columns of `G`. Each mean is the inner product of a column with the targets. Each reduction in
    variance is the inner product of a column with the same column of `K_cross`.
    """
    C = K + np.eye(len(t)) / beta
    G = np.linalg.solve(C, K_cross)
    return G.T @ t, prior_variance - np.sum(K_cross * G, axis=0) + 1 / beta


@TASKS.function(
    sizes=N_AT_LEAST_1,
    arguments={"K": lambda d: d.covariance(d.N)},
    hint_text="First build the matrix `K + np.eye(len(t)) / beta`, and use it in both the first "
    "and the second term. Each of the three terms has the factor $-1/2$.",
    common_mistakes={
        "`K` contains no noise. Add 1/β to its diagonal to get the matrix C.": (
            lambda solve: solve(beta=np.inf)
        ),
        "The matrix C needs the noise variance 1/β on its diagonal, and you add β.": (
            lambda solve, beta: solve(beta=1 / beta)
        ),
        "Add 1/β to the diagonal of `K` only. The noise of different targets is independent.": (
            lambda solve, K, beta: solve(K=K + 1 / beta, beta=np.inf)
        ),
        "The second term needs the determinant of C, and you use that of `K`.": (
            lambda K, t, beta: _evidence_with(penalty=0)(K, t, beta) - np.linalg.slogdet(K)[1] / 2
        ),
        "The first term needs the inverse of C, and you multiply by C itself.": (
            lambda K, t, beta: _evidence_with(fit=0)(K, t, beta) - (t @ K @ t + t @ t / beta) / 2
        ),
        "The third term is missing its factor N, the number of targets.": (
            lambda solve, t: solve() + (len(t) - 1) * np.log(2 * np.pi) / 2
        ),
        "`slogdet` already gives the logarithm of the determinant. Do not take it again.": (
            lambda K, t, beta: (
                _evidence_with(penalty=0)(K, t, beta)
                - np.log(np.linalg.slogdet(K + np.eye(len(t)) / beta)[1]) / 2
            )
        ),
        "The first term needs the inverse of C, and you use that of `K`.": (
            _with_fit(lambda K, C: np.linalg.inv(K))
        ),
        "`1 / C` and `C**-1` invert each entry, and not the matrix. Use `np.linalg.solve`.": (
            _with_fit(lambda K, C: 1 / C)
        ),
        "The second term needs the logarithm of the determinant, and you use the determinant "
        "itself.": _with_penalty(np.linalg.det),
        "The first result of `slogdet` is the sign of the determinant. Its logarithm is the "
        "second result, with the index 1.": _with_penalty(lambda C: 1),
        "The determinant of C is not the product of its diagonal entries, because the targets "
        "are correlated. Use `np.linalg.slogdet`.": _with_penalty(
            lambda C: np.log(np.diag(C)).sum()
        ),
        "The third term, with ln 2π, is missing.": _evidence_with(constant=0),
        "The second term, with the determinant, is missing.": _evidence_with(penalty=0),
        "The logarithm of the determinant must be subtracted.": _evidence_with(penalty=-1),
        "The first term needs a minus sign.": _evidence_with(fit=-1),
        "The first term is missing its factor 1/2.": _evidence_with(fit=2),
        "The second term is missing its factor 1/2.": _evidence_with(penalty=2),
    },
)
def gp_log_evidence(K: Array, t: Array, beta: float) -> float:
    """The evidence is the density of the targets under a Gaussian with the mean zero and the
    covariance $C$. `solve` gives $C^{-1} t$ without an inverse, and `slogdet` gives the logarithm
    of the determinant without computing the determinant itself.
    """
    C = K + np.eye(len(t)) / beta
    fit_term = -t @ np.linalg.solve(C, t) / 2
    return fit_term - np.linalg.slogdet(C)[1] / 2 - len(t) / 2 * np.log(2 * np.pi)


@TASKS.function(
    arguments={
        "h": lambda d: d.positive(high=0.9),
        "length": lambda d: d.positive(low=0.4, high=0.9),
        "amplitude": lambda d: d.positive(low=1.5, high=3),
    },
    hint_text="The variance of a difference is the sum of the two variances, minus twice the "
    "covariance. Dividing a random number by $h$ divides its variance by $h^2$.",
    common_mistakes={
        "The two values are correlated. Subtract twice their covariance.": (
            lambda solve, amplitude: (2 * amplitude**2, solve()[1])
        ),
        "The covariance appears twice in the variance of a difference.": (
            lambda solve, amplitude: (amplitude**2 + solve()[0] / 2, solve()[1])
        ),
        "The first result must be exact. Use the approximation for small h only for the slope.": (
            lambda solve, h: ((h * solve()[1]) ** 2, solve()[1])
        ),
        "The second result is the variance of the slope. Return its sd.": (
            lambda solve: (solve()[0], solve()[1] ** 2)
        ),
        "The sd of the slope is the limit as h goes to zero, so it does not depend on h.": (
            lambda solve, h: (solve()[0], np.sqrt(solve()[0]) / h)
        ),
        "Both values have the prior variance, so a factor of 2 is missing from the variance.": (
            lambda solve: (solve()[0] / 2, solve()[1] / np.sqrt(2))
        ),
        "The exponent of the kernel has 2ℓ² in its denominator. You have left out the 2.": (
            lambda solve, length: solve(length=length / np.sqrt(2))
        ),
        "You add twice the covariance, as for a sum. For a difference, subtract it.": (
            lambda solve, amplitude: (4 * amplitude**2 - solve()[0], solve()[1])
        ),
    },
)
def prior_steepness(h: float, length: float, amplitude: float) -> tuple[float, float]:
    """Each of the two values has the variance $a^2$, and their covariance is $k(x, x + h)$. So the
    change has the variance $2a^2(1 - e^{-u})$, where $u = h^2/(2ℓ^2)$.

    For a small step this is about $2a^2 u = a^2 h^2/ℓ^2$. Dividing the change by $h$ gives the
    variance $a^2/ℓ^2$, so the slope has the sd $a/ℓ$. A typical sample changes by about one
    amplitude over one length scale.
    """
    correlation = np.exp(-(h**2) / (2 * length**2))
    return 2 * amplitude**2 * (1 - correlation), amplitude / length


@TASKS.function(
    arguments={"length": lambda d: d.positive(high=0.9)},
    hint_text="`np.abs(x[:, None] - x_new[None, :])` holds the distance from each training input "
    "to each new input. The prior variance is the kernel at the distance zero.",
    common_mistakes={
        "The variance of a new target must include the noise variance 1/β.": (
            lambda solve, beta: (solve()[0], solve()[1] - 1 / beta)
        ),
        "This is the squared-exponential kernel. Use the distance itself, and not its square.": (
            lambda x, t, x_new, length, beta: _predict_with(
                lambda d: np.exp(-(d**2) / (2 * length**2)), x, t, x_new, beta
            )
        ),
        "The kernel needs the absolute value of the difference between two inputs.": (
            lambda x, t, x_new, length, beta: _predict_with(
                lambda d: np.exp(-d / length), x, t, x_new, beta
            )
        ),
        "Divide the distance by the length scale, and not by its square.": (
            lambda solve, length: solve(length=length**2)
        ),
        "The noise variance 1/β is missing from the diagonal of the matrix C.": (
            lambda solve, beta: (solve(beta=np.inf)[0], solve(beta=np.inf)[1] + 1 / beta)
        ),
        "Your variance lacks the prior variance, which is the kernel at the distance zero.": (
            lambda solve: (solve()[0], solve()[1] - 1)
        ),
        "The noise is missing both from the matrix C and from the predictive variance.": (
            lambda solve: solve(beta=np.inf)
        ),
        "You square the distance. This kernel uses its absolute value.": (
            lambda x, t, x_new, length, beta: _predict_with(
                lambda d: np.exp(-(d**2) / length), x, t, x_new, beta
            )
        ),
        "The matrix C needs the noise variance 1/β on its diagonal, and you add β.": (
            lambda solve, beta: (solve(beta=1 / beta)[0], solve(beta=1 / beta)[1] - beta + 1 / beta)
        ),
    },
)
def rough_process(
    x: Array, t: Array, x_new: Array, length: float, beta: float
) -> tuple[Array, Array]:
    """Only the kernel differs from the lesson. It is 1 at the distance zero, so the prior variance
    is 1 at every new input. With no training data the arrays are empty, their sums are zero, and
    the same lines give the prediction of the prior.
    """
    K = np.exp(-np.abs(x[:, None] - x[None, :]) / length)
    K_cross = np.exp(-np.abs(x[:, None] - x_new[None, :]) / length)
    G = np.linalg.solve(K + np.eye(len(x)) / beta, K_cross)  # a column for each new input
    return G.T @ t, 1 - np.sum(K_cross * G, axis=0) + 1 / beta


@TASKS.function(
    planted_fault=True,
    sizes=N_AT_LEAST_1,
    arguments=dict.fromkeys(["K_trend", "K_seasons"], lambda d: d.covariance(d.N)),
    hint_text="The mean needs two things: the covariance matrix of the targets, and the "
    "covariances between the targets and the value that you predict. Which parts of the model "
    "contribute to each?",
    common_mistakes={
        "This ignores the seasons. They also contribute to the covariance of the targets.": (
            lambda K_trend, t, beta: _smooth(K_trend, K_trend, t, beta)
        ),
        "This is the mean of the whole curve, with both the trend and the seasons.": (
            lambda K_trend, K_seasons, t, beta: _smooth(
                K_trend + K_seasons, K_trend + K_seasons, t, beta
            )
        ),
        "This is the mean of the seasons.": (
            lambda solve, K_trend, K_seasons: solve(K_trend=K_seasons, K_seasons=K_trend)
        ),
        "The covariance of the targets must include the noise.": lambda solve: solve(beta=np.inf),
        "The targets minus the seasons still contain the noise. Predict the trend directly.": (
            lambda solve, K_trend, K_seasons, t: t - solve(K_trend=K_seasons, K_seasons=K_trend)
        ),
        "You account for the seasons twice: in the covariance, and by subtracting them.": (
            lambda solve, K_trend, K_seasons, t: solve(
                t=t - solve(K_trend=K_seasons, K_seasons=K_trend)
            )
        ),
        "Each target contains the noise only once, so add 1/β to the diagonal only once.": (
            lambda solve, beta: solve(beta=beta / 2)
        ),
        "The order of the matrices matters. Apply the inverse of C to the targets first.": (
            lambda K_trend, K_seasons, t, beta: np.linalg.solve(
                K_trend + K_seasons + np.eye(len(t)) / beta, K_trend @ t
            )
        ),
        "The trend is half of the whole curve only if the two kernel matrices are equal.": (
            lambda solve, K_trend, K_seasons: solve(
                K_trend=(K_trend + K_seasons) / 2, K_seasons=(K_trend + K_seasons) / 2
            )
        ),
        "Fitting the trend first is still a fit of one part at a time. Condition on the targets "
        "once, with the covariance of all the parts.": _trend_first,
    },
)
def trend_part(K_trend: Array, K_seasons: Array, t: Array, beta: float) -> Array:
    """The targets contain the trend, the seasons and the noise, so their covariance $C$ is the sum
    of all three. The trend is independent of the other two, so its covariance with the targets is
    `K_trend` alone. The derivation in the lesson then gives `K_trend` times $C^{-1} t$.

    The faulty code estimated the seasons as if there were no trend. That estimate included some of
    the trend, which was then missing from the second fit.
    """
    C = K_trend + K_seasons + np.eye(len(t)) / beta
    return K_trend @ np.linalg.solve(C, t)
