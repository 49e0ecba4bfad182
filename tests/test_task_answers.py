"""Each task's answer by another route: the core, a search, an integral or another library."""

import numpy as np
import pytest
from numpy.linalg import inv, slogdet
from scipy import optimize, stats
from scipy.linalg import toeplitz
from scipy.spatial.distance import cdist
from scipy.special import expit, logsumexp, softmax
from sklearn.linear_model import Lasso

import bayeslin as bl
from bayeslin import exercise
from bayeslin.exercise import compare

normal = stats.multivariate_normal.logpdf


def least(cost, start):
    return optimize.minimize(cost, start, method="BFGS", jac="3-point", tol=1e-10).x


def peak(function, low, high):
    return optimize.minimize_scalar(
        lambda x: -function(x), bounds=(low, high), options={"xatol": 1e-10}
    ).x


def slope(function, at):
    return (function(at + 1e-5) - function(at - 1e-5)) / 2e-5


def fitted(Phi, t, alpha, beta):
    return bl.posterior(bl.isotropic_prior(Phi.shape[1], alpha=alpha), Phi, t, beta=beta)


def density(Phi, t, S, beta):
    """Of the targets, as one Gaussian."""
    return normal(t, cov=Phi @ S @ Phi.T + np.diag(np.ones(len(t)) / beta)) if len(t) else 0


def lowest_point(B, u, c):
    w = least(cost := lambda w: w @ B @ w + u @ w + c, u)
    return w, cost(w)


def tanh_weights(w):
    a = np.random.RandomState(0).randn(20, len(w) - 1)
    return np.linalg.lstsq(np.c_[np.ones(20), np.tanh(a / 2)], w[0] + expit(a) @ w[1:])[0]


def residual_maker(Phi):
    Q = np.eye(len(Phi)) - Phi @ bl.least_squares(Phi, np.eye(len(Phi)))
    return Q, np.trace(Q)


def several_outputs(Phi, T):
    W = np.column_stack([bl.least_squares(Phi, t) for t in T.T])
    return W, np.mean([np.outer(r, r) for r in T - Phi @ W], axis=0)


def lms_pass(Phi, t, eta):
    w = np.zeros(Phi.shape[1])
    for n in range(len(t)):
        w = bl.lms(Phi[[n]], t[[n]], rate=eta / (n + 1), start=w)[0]
    return w


def noisy_inputs(X, t, sigma):
    shifts = sigma * np.sqrt(X.shape[1]) * np.r_[np.eye(X.shape[1]), -np.eye(X.shape[1])]
    rows = np.vstack([X + shift for shift in shifts])  # noise with the right mean and covariance
    return bl.least_squares(np.c_[np.ones(len(rows)), rows], np.tile(t, len(shifts)))


def budget_price(w_ML, eta):
    def over(lam):
        return np.sum(bl.least_squares(np.eye(len(w_ML)), w_ML, ridge=lam) ** 2) - eta

    return optimize.brentq(over, 0, 100) if over(0) > 0 else 0


def lasso_sweep(Phi, t, w, lam):
    peer = Lasso(lam / 2 / len(t), fit_intercept=False, max_iter=1, warm_start=True, tol=0)
    peer.coef_ = w.copy()
    return peer.fit(Phi, t).coef_


def held_out_error(X, t):
    misses = []
    for n in range(len(t)):
        rows, targets = np.delete(X, n, 0), np.delete(t, n)
        w = targets @ rows / (rows**2).sum(axis=0)
        best = ((targets[:, None] - rows * w) ** 2).sum(axis=0).argmin()
        misses.append(t[n] - X[n, best] * w[best])
    return np.linalg.norm(misses) / len(t) ** 0.5


def smoother_error(K, h, sigma):
    noises = sigma * np.sqrt(len(h)) * np.r_[np.eye(len(h)), -np.eye(len(h))]
    parts = bl.bias_variance((h + noises) @ K.T, h)
    return parts.bias_squared, parts.variance


def best_penalty(h, sigma, N):
    def error(lam):
        return sum(smoother_error(np.ones((N, N)) / (N + lam), np.full(N, h), sigma))

    return optimize.brentq(lambda lam: slope(error, lam), 0.01, 1000)


def bias_from_few(Y, h):
    pairs = (Y - h) @ (Y - h).T / len(h)  # two different sets' misses share only the bias
    return pairs[~np.eye(len(Y), dtype=bool)].mean()


def posterior_mean(m_0, S_0, Phi, t, betas):
    return bl.posterior(
        bl.Gaussian(m_0, S_0), Phi * betas[:, None] ** 0.5, t * betas**0.5, beta=1
    ).mean


def forget_a_point(m, S, phi, t_old, beta):
    before = exercise.tasks()["forget-a-point"].solve(m, S, phi, t_old, beta)
    again = bl.posterior(bl.Gaussian(*before), [phi], [t_old], beta=beta)
    return before[0] + again.mean - m, before[1] + again.covariance - S


def variance_drop(S, phi, u, beta, count):
    before = bl.Gaussian(u, S)
    after = bl.posterior(before, np.tile(u, (count, 1)), np.zeros(count), beta=beta)
    return phi @ (S - after.covariance) @ phi


def predict_an_average(m, S, Phi_new, beta):
    return np.mean(Phi_new @ m), np.mean(Phi_new @ S @ Phi_new.T + np.eye(len(Phi_new)) / beta)


def judge_a_band(mean, sd, t, level):
    low, high = stats.norm.interval(level, mean, sd)
    return np.mean((low < t) & (t < high)), stats.norm.logpdf(t, mean, sd).mean()


def chance_of_a_rise(m, S, phi, u):
    (a, c), (_, b) = np.array([phi, u]) @ S @ np.array([phi, u]).T
    return stats.norm.sf(0, u @ m - phi @ m, np.sqrt(a + b - 2 * c))


def orthonormal_kernel(psi, psi_n, alpha, beta):
    N, M = round(psi[0] ** -2), len(psi)
    Psi = np.linalg.qr(np.c_[np.ones(N), np.random.RandomState(0).randn(N, M - 1)])[0]
    rows = np.vstack([psi_n, Psi * np.sign(Psi[0, 0])])
    k = bl.equivalent_kernel(fitted(Psi, Psi[:, 0], alpha, beta), [psi], rows, beta=beta)[0]
    return k[0], k[1:].sum()


def held_out(K, t, beta):
    """The targets' precision is beta (I - K); condition each on the others."""
    C, misses, sds = inv(beta * (np.eye(len(t)) - K)), [], []
    for n in range(len(t)):
        rest = np.arange(len(t)) != n
        say = np.linalg.solve(C[rest][:, rest], C[rest, n])
        misses.append(t[n] - say @ t[rest])
        sds.append(np.sqrt(C[n, n] - say @ C[rest, n]))
    return np.array(misses), np.array(sds)


def rough_process(x, t, x_new, length, beta):
    def kernel(a, b):
        return np.exp(-cdist(np.reshape(a, (-1, 1)), np.reshape(b, (-1, 1))) / length)

    new = bl.process_predictive(kernel, x, t, x_new, beta=beta)
    return new.mean, new.variance


def break_even(alpha, beta):
    def factor(t):
        return np.subtract(*(bl.log_evidence([[x]], [t], alpha=alpha, beta=beta) for x in (0, 1)))

    return optimize.brentq(factor, 0, 50)


def mixture_variance(p, means, variances):
    t = np.linspace(-25, 25, 2001)
    mass = stats.norm.pdf(t[:, None], means, np.sqrt(variances)) @ p * (t[1] - t[0])
    return mass @ (t - mass @ t) ** 2


def integrand(w, Phi, t, alphas, beta):
    def joint(w, t):
        prior = stats.norm.logpdf(w, 0, alphas**-0.5).sum()
        return prior + stats.norm.logpdf(t, Phi @ w, beta**-0.5).sum()

    return joint(0 * w, 0 * t), joint(0 * w, 0 * t) - joint(w, t)


def bottom_of_the_bowl(G, h, tt, alphas, beta):
    def E(w):
        return (beta * (tt - 2 * h @ w + w @ G @ w) + alphas @ w**2) / 2

    axes = np.eye(len(h))
    return [[E(a + b) - E(a) - E(b) + E(0 * a) for a in axes] for b in axes], E(least(E, h))


def evidence_by_weight(G, h, tt, N, alphas, beta):
    """The density of N points that have these sums."""
    values, vectors = np.linalg.eigh(np.block([[G, h[:, None]], [h, tt]]))
    root = (vectors * np.sqrt(values.clip(0))).T[::-1]
    points = np.vstack([root, np.zeros((N, len(root)))])[:N]
    return density(points[:, :-1], points[:, -1], np.diag(1 / alphas), beta)


def evidence_from_covariance(A, m_N, tt, N, alpha, beta):
    """Rebuild data with these sums, in the axes of Phi's singular vectors."""
    values, V = np.linalg.eigh((A - alpha * np.eye(len(A))) / beta)
    s, V = np.sqrt(values[::-1][:N]), V[:, ::-1][:, :N]
    along = V.T @ A @ m_N / beta / s
    variances = np.r_[s**2 / alpha, np.zeros(N - len(s))] + 1 / beta
    return np.log(variances).sum(), along**2 @ (1 / variances[: len(s)]) + beta * (
        tt - along @ along
    )


def does_yesterday_help(t, alpha, beta):
    line, flat = (bl.polynomial_basis(order)(t[:-1]) for order in (1, 0))
    return np.subtract(*(bl.log_evidence(P, t[1:], alpha=alpha, beta=beta) for P in (line, flat)))


def alpha_for_each_weight(m_N, S_N, alphas):
    def gamma(j):
        return 1 - alphas[j] * slope(lambda e: slogdet(inv(S_N) + e * np.diag(j == every))[1], 0)

    every = np.arange(len(m_N))
    return np.array([gamma(j) for j in every]) / m_N**2


def energy_at_the_peak(N, gamma):
    """Make a problem whose peak has this gamma."""
    rng = np.random.RandomState(0)
    Phi, noise = rng.randn(N, 2), rng.randn(N)
    noise -= Phi @ bl.least_squares(Phi, noise)

    def at(size):
        return bl.maximize_evidence(Phi, size * Phi[:, 0] + noise)

    size = optimize.brentq(lambda size: at(size).gamma - gamma, 0.01, 100, xtol=1e-9)
    t, best = size * Phi[:, 0] + noise, at(size)
    m = fitted(Phi, t, best.alpha, best.beta).mean
    return best.beta / 2 * np.sum((t - Phi @ m) ** 2), best.alpha / 2 * m @ m


def step(Phi, t, alpha, beta):
    path = bl.reestimate(Phi, t, alpha=alpha, beta=beta, steps=1)
    return path.alphas[1], path.betas[1]


def normal_gamma_update(m_0, S_0, a, b, Phi, t):
    after = bl.normal_gamma_posterior(bl.NormalGamma(m_0, S_0, a, b), Phi, t)
    return after.mean, after.covariance, after.a, after.b


def student_average(m, S, a, b, phi, count):
    new = bl.student_predictive(bl.NormalGamma(m, count * S, a, b / count), [phi])
    return new.mean[0], new.scale[0], new.dof


def normal_gamma_evidence(S_0, a, b, Phi, t):
    shape = b / a * (np.eye(len(t)) + Phi @ S_0 @ Phi.T)
    return stats.multivariate_t.logpdf(t, shape=shape, df=2 * a) if len(t) else 0


def evidence_by_bayes(w, beta, S_0, a, b, Phi, t):
    likelihood = density(Phi, t - Phi @ w, 0 * S_0, beta)
    prior = (
        bl.Gaussian(0 * w, S_0 / beta).log_density(w) + stats.gamma.logpdf(beta * b, a) + np.log(b)
    )
    return likelihood, prior, likelihood + prior - normal_gamma_evidence(S_0, a, b, Phi, t)


def alpha_given_weights(w, a, b):
    def moment(k):
        alpha = np.exp(np.linspace(-15, 6, 400))
        weights = stats.norm.pdf(w[:, None], 0, alpha**-0.5).prod(axis=0)
        return np.sum(weights * stats.gamma.pdf(alpha, a, scale=1 / b) * alpha ** (k + 1))

    mean, square = moment(1) / moment(0), moment(2) / moment(0)
    return mean**2 / (square - mean**2), mean / (square - mean**2)


def mean_beta(sds, log_evidences, a, b):
    prior = stats.invgamma.pdf(sds**2, a, scale=b) * 2 * sds
    return np.average(sds**-2, weights=prior * np.exp(log_evidences))


def backtest(Phi, t, first, ahead, lam):
    return [
        t[row]
        - Phi[row] @ bl.least_squares(Phi[: row - ahead + 1], t[: row - ahead + 1], ridge=lam)
        for row in range(first - 1 + ahead, len(t))
    ]


def forecast_error(year, t, count):
    late = stats.rankdata(-year) <= count
    misses = t[late] - np.polyval(np.polyfit(year[~late], t[~late], 1), year[late])
    return np.linalg.norm(misses) / count**0.5


def change_units(alpha, beta, log_evidence, N, c):
    Phi, t = np.ones((N, 1)), np.arange(N)
    ours = bl.log_evidence(Phi, t, alpha=alpha, beta=beta)
    theirs = bl.log_evidence(Phi, c * t, alpha=alpha / c**2, beta=beta / c**2)
    return alpha / c**2, beta / c**2, log_evidence + theirs - ours


SHORT = {
    "two_scales": lambda: bl.least_squares([[1], [1]], [70, 73], weights=[1, 1 / 4])[0],
    "mean_noise_variance": lambda a, b: stats.invgamma.mean(a, scale=b),
    "gaussian_log_density": normal,
    "sd_of_average": lambda S: np.linalg.norm(np.linalg.cholesky(S).mean(axis=0)),
    "weighted_points": lambda Phi, t, r: bl.least_squares(Phi, t, weights=r),
    "forecast_line": lambda x, t, x_new: np.polyval(np.polyfit(x, t, 1), x_new),
    "window_smoother": lambda x, reach: softmax(-1e3 * (cdist(x[:, None], x[:, None]) > reach), 1),
    "gain": lambda S, phi, beta: (
        bl.posterior(bl.Gaussian(0 * phi, S + 1e-12 * np.eye(len(S))), [phi], [1], beta=beta).mean
    ),
    "grid_posterior": lambda slopes, x, t, alpha, beta: softmax(
        [fitted(x[:, None], t, alpha, beta).log_density([w]) for w in slopes]
    ),
    "learn_in_turn": lambda Phi, alpha, beta: [
        fitted(Phi[:n], Phi[:n, 0], alpha, beta).covariance[0, 0] ** 0.5
        for n in range(1, len(Phi) + 1)
    ],
    "band_edges": lambda m, S, phi, beta, z: tuple(
        np.ravel(
            bl.predictive(bl.Gaussian(m, S), [phi], beta=beta).interval(2 * stats.norm.cdf(z) - 1)
        )
    ),
    "crossed_by": lambda W, Phi, level: [
        np.mean([(Phi[: n + 1] @ w).max() > level for w in W]) for n in range(len(Phi))
    ],
    "draw_weights": lambda m, A, z: m + inv(A) @ np.linalg.cholesky(A) @ z,
    "leave_one_out": lambda K, t: held_out(K, t, 1)[0],
    "surprises": lambda K, t, beta: np.divide(*held_out(K, t, beta)),
    "kernel_rows": lambda Phi, Phi_new, alpha, beta: bl.equivalent_kernel(
        fitted(Phi, Phi[:, 0], alpha, beta), Phi_new, Phi, beta=beta
    ),
    "model_probabilities": lambda logs, priors: bl.model_posterior(logs, prior=priors),
    "evidence_by_sampling": lambda W, Phi, t, beta: logsumexp(
        [bl.log_evidence(0 * Phi, t - Phi @ w, alpha=1, beta=beta) for w in W], b=1 / len(W)
    ),
    "one_step_scores": lambda Phi, t, alpha, beta: np.diff(
        [bl.log_evidence(Phi[:n], t[:n], alpha=alpha, beta=beta) for n in range(len(t) + 1)]
    ),
    "alpha_about_a_guess": lambda Phi, t, m_0, *rest: step(Phi, t - Phi @ m_0, *rest)[0],
    "beta_for_averages": lambda Phi, t, r, *rest: step(Phi * r[:, None] ** 0.5, t * r**0.5, *rest)[
        1
    ],
    "next_alpha": lambda *args: step(*args)[0],
    "alpha_for_gamma": lambda values, gamma: optimize.brentq(
        lambda a: bl.effective_parameters(np.diag(values**0.5), alpha=a, beta=1) - gamma, 1e-6, 1e9
    ),
    "widening": lambda dof, level: (
        np.ptp(stats.t.interval(level, dof)) / np.ptp(stats.norm.interval(level))
    ),
    "noise_interval": lambda a, b: tuple(np.sqrt(stats.invgamma.interval(0.95, a, scale=b))),
    "likeliest_sd": lambda a, b: peak(
        lambda sd: stats.invgamma.pdf(sd**2, a, scale=b) * sd, 0.1, 3
    ),
    "chance_above": lambda logs, means, sds, level: (
        1 - softmax(logs) @ stats.norm.cdf((level - means) / sds)
    ),
    "polynomial_count": lambda D, order: np.polynomial.polynomial.polypow(
        np.ones(order + 1), D, 99
    )[: order + 1].sum(),
    "neighborhood_side": lambda: optimize.brentq(lambda side: side**10 - 0.01, 0, 1),
    "spread_centers": bl.data_centers,
    "bumps_on_data": lambda X, width: bl.gaussian_basis(stats.zscore(X), width, bias=False)(
        stats.zscore(X)
    ),
    "independent_weeks": lambda N, rho: 1 / toeplitz(rho ** np.arange(N)).mean(),
    "log_or_not": lambda t, plain, logs: (
        logs - plain + np.sum(stats.lognorm.logpdf(t, 1) - stats.norm.logpdf(np.log(t)))
    ),
}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("task", exercise.tasks().values(), ids=exercise.tasks())
def test_the_answer_is_right(task):
    name = task.solve.__name__
    other = SHORT.get(name) or globals()[name]
    for case in task.cases(1) if callable(task.reference) else [{}]:
        found, wanted = other(*case.values()), task.solve(**case)
        assert compare.agree(found, wanted), (case, found, wanted)


@pytest.mark.parametrize("task", exercise.tasks().values(), ids=exercise.tasks())
def test_fresh_inputs_have_an_answer_that_rounding_cannot_change(task):
    nudge = 1 + 1e-14
    for seed in range(2, 8) if callable(task.reference) else []:
        for case in task.cases(seed):
            near = {k: v * nudge if np.asarray(v).dtype == float else v for k, v in case.items()}
            wanted = task.solve(**case)
            assert compare.finite(wanted) and compare.agree(task.solve(**near), wanted), case
