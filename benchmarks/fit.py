"""`fit` with no basis given, beside scikit-learn's Gaussian process in the same run."""

import time
import warnings

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.model_selection import KFold

import bayeslin as bl
from bayeslin import data, terms

from .core import extra_memory, race


def problems():
    date, ppm = data.co2()
    yield "CO₂", (date - date.min()).dt.days.to_numpy(float), ppm.to_numpy()
    yield "Nile", *(column.to_numpy(float) for column in data.nile())
    yield "Engel", *(column.to_numpy(float) for column in data.engel())
    rng = np.random.RandomState(1)
    for name, curve, N, noise in [
        ("sine", data.truth, 25, 0.3),
        ("line", data.line_truth, 50, 0.2),
        ("exponential", lambda x: np.exp(4 * x), 60, 0.2),
        ("peak", lambda x: 1 / (1 + 200 * (x - 0.4) ** 2), 100, 0.05),
        ("step", lambda x: x > 0.5, 200, 0.1),
        ("chirp", lambda x: np.sin(60 * x**2), 400, 0.1),
    ]:
        x = rng.uniform(size=N)
        yield name, x, curve(x) + noise * rng.standard_normal(N)
    yield "random walk", np.arange(300.0), rng.standard_normal(300).cumsum()


def process(x, t, starts=((1, 1),)):
    """The peer on standardized inputs, from the (length, noise) that ends with most evidence."""

    def scaled(values):
        return ((values - x.mean()) / x.std())[:, None]

    with warnings.catch_warnings(action="ignore"):  # that a parameter is at its bound
        kernels = [ConstantKernel() * RBF(length) + WhiteKernel(noise) for length, noise in starts]
        fits = [GaussianProcessRegressor(k, normalize_y=True).fit(scaled(x), t) for k in kernels]
    best = max(fits, key=lambda fitted: fitted.log_marginal_likelihood_value_)
    return lambda new: best.predict(scaled(new))


def errors():
    print("| five-fold rmse | N | bayeslin | process | ratio |\n|---|---|---|---|---|")
    ratios = []
    for name, x, t in problems():
        ours, theirs = np.empty((2, len(t)))
        for seen, held in KFold(5, shuffle=True, random_state=1).split(x):
            ours[held] = bl.fit(x[seen], t[seen]).predict(x[held]).mean
            # From its default start alone it takes rough curves for noise, which would flatter us.
            theirs[held] = process(x[seen], t[seen], [(1, 1), (0.02, 0.01)])(x[held])
        a, b = (np.sqrt(np.mean((found - t) ** 2)) for found in (ours, theirs))
        ratios.append(a / b)
        print(f"| {name} | {len(t)} | {a:.3g} | {b:.3g} | {a / b:.2f} |", flush=True)
    print(f"\nGeometric mean {np.exp(np.mean(np.log(ratios))):.2f}, worst {max(ratios):.2f}")


def speed():
    print("\n| N = 2,000 | bayeslin s | process s, one start | × faster |\n|---|---|---|---|")
    _, days, ppm = next(problems())
    rng = np.random.RandomState(0)
    u = rng.uniform(size=2000)
    sine = data.truth(u) + 0.3 * rng.standard_normal(2000)
    for name, x, t in ("CO₂", days[:2000], ppm[:2000]), ("sine", u, sine):
        a, b = race(lambda x=x, t=t: bl.fit(x, t), lambda x=x, t=t: process(x, t), 3)
        print(f"| {name} | {a:.2f} | {b:.1f} | {b / a:.0f} |", flush=True)


def growth():
    print("\n| 30 functions, N | s | µs a point | extra memory, share of Phi |\n|---|---|---|---|")
    rng, basis = np.random.RandomState(0), terms.gaussian(29)
    for N in 10**5, 3 * 10**5, 10**6:
        x = rng.uniform(size=N)
        t = data.truth(x) + 0.3 * rng.standard_normal(N)
        start = time.perf_counter()
        bl.fit(x, t, basis)
        took = time.perf_counter() - start
        share = extra_memory(lambda x=x, t=t: bl.fit(x, t, basis)) / (N * 30 * 8)
        print(f"| {N:,} | {took:.2f} | {took / N * 1e6:.2f} | {share:.0%} |", flush=True)


if __name__ == "__main__":
    errors()
    speed()
    growth()
