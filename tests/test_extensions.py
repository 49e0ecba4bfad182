"""The rest of the chapter, each part against an independent computation."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, optimize, special, stats
from scipy.spatial.distance import cdist
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel
from sklearn.linear_model import Lasso
from sklearn.metrics.pairwise import rbf_kernel

import bayeslin as bl
from bayeslin import data
from bayeslin.core import flat_prior

from . import oracle
from .problems import problems

close = partial(np.testing.assert_allclose, rtol=1e-7, atol=1e-9)
LINE = bl.polynomial_basis(1)


@given(st.floats(0.5, 4), st.floats(0.1, 30))
def test_the_q_prior_integrates_to_one(q, alpha):
    def density(w):
        return np.exp(bl.q_prior_log_density([w], alpha=alpha, q=q))

    close(2 * integrate.quad(density, 0, np.inf)[0], 1)
    close(np.exp(bl.q_prior_log_density([0.3, -1], alpha=alpha, q=q)), density(0.3) * density(1))


@given(problems(least=3))
def test_the_q_mode_is_ridge_at_two_and_the_lasso_at_one(p):
    Phi = LINE(2 * p.x - 1)
    ridge = bl.posterior(bl.isotropic_prior(2, alpha=p.alpha), Phi, p.t, beta=p.beta).mean
    close(bl.q_prior_mode(Phi, p.t, q=2, **p.precisions), ridge, atol=1e-6)
    lasso = Lasso(p.alpha / (2 * p.beta * p.N), fit_intercept=False, tol=1e-14).fit(Phi, p.t).coef_
    mode = bl.q_prior_mode(Phi, p.t, q=1, **p.precisions)
    close(mode, lasso, atol=1e-6)
    assert list(mode == 0) == list(lasso == 0)


@given(problems(), st.floats(0.5, 4))
def test_no_search_beats_the_q_mode(p, q):
    Phi = LINE(2 * p.x - 1)

    def cost(w):
        misfit = ((p.t - w @ Phi.T) ** 2).sum(axis=-1)
        return p.beta * misfit + p.alpha * (np.abs(w) ** q).sum(axis=-1)

    grid = np.mgrid[-60:61, -60:61].reshape(2, -1).T / 30
    found = optimize.minimize(cost, grid[cost(grid).argmin()], method="Nelder-Mead").fun
    assert cost(bl.q_prior_mode(Phi, p.t, q=q, **p.precisions)) <= found + 1e-9


@given(problems(least=1), st.floats(0.5, 5), st.floats(0.1, 5))
def test_the_normal_gamma_evidence_and_predictive_are_scipys_student_t(p, a, b):
    w = p.any_prior()
    prior = bl.NormalGamma(w.mean, w.covariance, a, b)

    def marginal(Phi, t):
        shape = b / a * (np.eye(len(t)) + Phi @ w.covariance @ Phi.T)
        return stats.multivariate_t(Phi @ w.mean, shape, df=2 * a).logpdf(t)

    close(bl.normal_gamma_log_evidence(prior, p.Phi, p.t), marginal(p.Phi, p.t))
    new = bl.student_predictive(bl.normal_gamma_posterior(prior, p.Phi, p.t), p.Phi_new[:1])
    student = stats.t(new.dof, new.mean, new.scale)
    both = marginal(np.vstack([p.Phi, p.Phi_new[0]]), [*p.t, 0.4])
    close(student.logpdf(0.4), both - marginal(p.Phi, p.t))
    close(new.variance, student.var())


@given(problems())
def test_normal_gamma_learning_is_sequential(p):
    step = prior = bl.NormalGamma(np.ones(p.M), np.eye(p.M), 1, 2)
    for batch in np.array_split(np.arange(p.N), 3):
        step = bl.normal_gamma_posterior(step, p.Phi[batch], p.t[batch])
    whole = bl.normal_gamma_posterior(prior, p.Phi, p.t)
    close([step.a, step.b, *step.mean], [whole.a, whole.b, *whole.mean])
    close(step.covariance, whole.covariance)


@given(problems())
def test_a_basis_kernel_gives_the_weight_space_predictive(p):
    kernel = bl.basis_kernel(p.basis, alpha=p.alpha)
    process = bl.process_predictive(kernel, p.x, p.t, p.x_new, beta=p.beta)
    weights = bl.predictive(p.posterior, p.Phi_new, beta=p.beta)
    close([process.mean, process.variance], [weights.mean, weights.variance])


@given(problems(least=1), st.floats(0.02, 1))
def test_the_process_is_scikit_learns(p, length):
    kernel = bl.squared_exponential_kernel(length, variance=1 / p.alpha)
    ours = bl.process_predictive(kernel, p.x, p.t, p.x_new, beta=p.beta)
    peer = GaussianProcessRegressor(
        ConstantKernel(1 / p.alpha) * RBF(length), alpha=1 / p.beta, optimizer=None
    ).fit(p.x[:, None], p.t)
    close([ours.mean, ours.model_variance**0.5], peer.predict(p.x_new[:, None], return_std=True))


@pytest.mark.parametrize(("length", "beta"), [(0.3, 100), (0.004, 100), (0.004, 1e9)])
def test_smooth_rough_and_noiseless_processes_are_scikit_learns(length, beta):
    x, x_new = np.linspace(0, 1, 150), np.linspace(-0.1, 1.1, 37)
    ours = bl.process_predictive(bl.squared_exponential_kernel(length), x, x**2, x_new, beta=beta)
    peer = GaussianProcessRegressor(RBF(length), alpha=1 / beta, optimizer=None)
    mean, std = peer.fit(x[:, None], x**2).predict(x_new[:, None], return_std=True)
    np.testing.assert_allclose([ours.mean, ours.model_variance], [mean, std**2], atol=1e-9)


@given(problems(least=1))
def test_model_averaging_is_the_predictive_of_the_whole_hierarchy(p):
    bases, prior = [LINE, p.basis], np.array([0.7, 0.3])

    def evidences(x, t):
        return np.array([bl.log_evidence(basis(x), t, **p.precisions) for basis in bases])

    each = []
    for basis in bases:
        start = bl.isotropic_prior(basis(p.x).shape[1], alpha=p.alpha)
        weights = bl.posterior(start, basis(p.x), p.t, beta=p.beta)
        each.append(bl.predictive(weights, basis([0.3]), beta=p.beta))
    mixture = bl.average_models(each, bl.model_posterior(evidences(p.x, p.t), prior=prior))
    after, before = evidences([*p.x, 0.3], [*p.t, 0.5]), evidences(p.x, p.t)
    wanted = special.logsumexp(after, b=prior) - special.logsumexp(before, b=prior)
    close(np.log(mixture.density([0.5])), wanted)
    t = np.linspace(-12, 12, 4001) * max(e.std[0] for e in each) + mixture.mean
    mass = mixture.density(t)[:, 0] * (t[1] - t[0])
    close([mass.sum(), mass @ (t - mass @ t) ** 2], [1, mixture.variance[0]], rtol=1e-5)


@given(problems())
def test_the_occam_estimate_leaves_out_only_the_priors_fall_from_its_peak(p):
    gap = bl.occam_estimate(p.Phi, p.t, **p.precisions)
    gap -= bl.log_evidence(p.Phi, p.t, **p.precisions)
    close(gap, p.prior.log_density(np.zeros(p.M)) - p.prior.log_density(p.posterior.mean))


@given(problems(least=2))
def test_the_kl_divergence_is_the_monte_carlo_mean_log_bayes_factor(p):
    designs = p.Phi, LINE(p.x)
    t = p.prior.sample(4000, rng=p.rng) @ p.Phi.T + p.rng.normal(0, p.beta**-0.5, (4000, p.N))
    true, other = (
        stats.multivariate_normal(cov=np.eye(p.N) / p.beta + Phi @ Phi.T / p.alpha).logpdf(t)
        for Phi in designs
    )
    kl = bl.kl_divergence(*(bl.prior_predictive(Phi, **p.precisions) for Phi in designs))
    assert kl >= 0
    assert abs(kl - np.mean(true - other)) < 5 * stats.sem(true - other)


@pytest.mark.parametrize("width", [0.2, 1, 6])
def test_the_flat_prior_evidence_is_its_integral(width):
    t = 0.5 + 0.3 * data.book_normals(7)
    area, _ = integrate.quad(
        lambda w: stats.norm.pdf(t, w, 0.3).prod() / width, -width / 2, width / 2, epsabs=0
    )
    close(flat_prior.log_evidence(t, width=width, beta=1 / 0.09), np.log(area))


@pytest.mark.parametrize("N", [0, 2, 12])
def test_the_quadrature_agrees_with_brute_force(N):
    x, t = data.sine(N)
    basis = bl.polynomial_basis(3)
    Phi, phi = basis(x), basis([0.3])[0]
    alpha, beta = np.exp(np.mgrid[-20:5:0.1, -20:7:0.1]).reshape(2, -1)
    A = alpha[:, None, None] * np.eye(4) + beta[:, None, None] * (Phi.T @ Phi)
    S = np.linalg.inv(A)
    m = beta[:, None] * (S @ (Phi.T @ t))
    log_p = (4 * np.log(alpha) + N * np.log(beta) - np.linalg.slogdet(A)[1]) / 2
    log_p -= (beta * ((t - m @ Phi.T) ** 2).sum(axis=1) + alpha * (m**2).sum(axis=1)) / 2
    log_p += stats.gamma.logpdf(alpha, 2, scale=0.5) + stats.gamma.logpdf(beta, 3, scale=4)
    weight = special.softmax(log_p + np.log(alpha * beta))
    means, variances = m @ phi, 1 / beta + S @ phi @ phi

    full = bl.fully_bayesian(Phi, t, [phi], alpha_prior=(2, 2), beta_prior=(3, 0.25))
    close(full.predictive.mean, weight @ means)
    close(full.predictive.variance, weight @ (variances + (means - weight @ means) ** 2))
    close(full.predictive.density([1.0]), weight @ stats.norm.pdf(1.0, means, variances**0.5))
    peak = weight.argmax()
    close(np.log([full.alpha, full.beta]), np.log([alpha[peak], beta[peak]]), atol=0.1)


@pytest.mark.parametrize("basis", oracle.BASES)
def test_the_quadrature_does_not_move_on_a_finer_or_wider_grid(basis):
    for Phi, t in oracle.designs(basis, sizes=(0, 3, 200)):
        for alpha, beta in oracle.SLIDER_CORNERS:
            priors = {"alpha_prior": (2, 2 / alpha), "beta_prior": (2, 2 / beta)}
            plain, *others = (
                bl.fully_bayesian(Phi, t, basis(oracle.X_NEW), **priors, **grid).predictive
                for grid in ({}, {"refine": 3}, {"widen": 2})
            )
            for other in others:
                close(other.variance, plain.variance)
                close((other.mean - plain.mean) / plain.std, 0)


def test_gaussian_bases_in_several_dimensions():
    x, centers = np.random.RandomState(0).uniform(size=(7, 3)), bl.grid_centers(4, 3)
    assert len(np.unique(centers, axis=0)) == 64
    close(bl.gaussian_basis(centers, 0.5, bias=False)(x), rbf_kernel(x, centers, gamma=2))


def test_centers_on_the_data_are_as_far_apart_as_any_point_is_from_them():
    x = np.random.RandomState(0).uniform(size=(100, 3))
    centers = bl.data_centers(x, 10)
    assert (cdist(centers, x).min(axis=1) == 0).all()
    assert np.sort(cdist(centers, centers))[:, 1].min() >= cdist(x, centers).min(axis=1).max()
