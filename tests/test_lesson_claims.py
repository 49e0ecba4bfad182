"""What the lessons say will happen when a slider is dragged, in the lessons' order."""

import re
from functools import partial
from pathlib import Path

import numpy as np
from pytest import approx
from scipy.signal import find_peaks

import bayeslin as bl
from bayeslin import data

from .test_figures import BLUE, GAUSSIANS, PLATES, RED, drawn


def read(name, key, **settings):
    return PLATES[name].readout(**settings)[key]


def band(name, panel=0, **settings):
    """x, and the lower and upper edges of a panel's band."""
    outline = PLATES[name].figure(**settings).axes[panel].patches[0].get_path().vertices
    low, high = np.split(outline, 2)
    return low[:, 0], low[:, 1], high[::-1, 1]


def width(name, **settings):
    _, low, high = band(name, **settings)
    return high - low


def share_inside(name, **settings):
    (x, low, high), (at, t) = band(name, **settings), drawn(name, BLUE, **settings)[-1]
    return np.mean((np.interp(at, x, low) < t) & (t < np.interp(at, x, high)))


def samples(**settings):
    ((x, y),) = drawn("3.21", RED, **settings)
    return x.reshape(5, -1)[0, :-1], y.reshape(5, -1)[:, :-1]


def test_lessons_a_to_c():
    assert bl.least_squares([[1], [2]], [1, 3]) == approx(1.4)
    low, high = (PLATES["projection"].readout(t3=t3) for t3 in (1, 2))
    assert [low["w1"], low["w2"]] == approx([high["w1"], high["w2"]])
    assert read("lms", "distance_to_least_squares", rate=2.5) > 10
    assert bl.least_squares([[1]], [1], ridge=3) == 0.25 and bl.lasso([[1]], [1], penalty=3) == 0
    for w1 in -0.5, 0.9:
        assert (
            read("constraint", "w1", free_w1=w1)
            == 0
            < w1 * read("constraint", "w1", free_w1=w1, q=2)
        )
    stiff, loose = (PLATES["ensemble"].readout(ln_lambda=value) for value in (2.6, -2.4))
    assert (
        stiff["bias_squared"] > 20 * stiff["variance"]
        and loose["variance"] > 20 * loose["bias_squared"]
    )
    quiet, noisy = (PLATES["trade_off"].readout(noise=noise) for noise in (0.3, 0.6))
    assert noisy["best_ln_lambda"] > quiet["best_ln_lambda"]
    assert noisy["variance"] == approx(4 * quiet["variance"])
    assert 1 < noisy["bias_squared"] / quiet["bias_squared"] < 1.5


def test_lesson_1():
    x, t = data.line(1)
    one = bl.posterior(bl.isotropic_prior(2, alpha=2), bl.polynomial_basis(1)(x), t, beta=25)
    narrow, long = np.linalg.eigvalsh(one.covariance)
    assert long == approx(1 / 2) and narrow < long / 20
    assert np.abs(list(PLATES["sequential"].readout(alpha=1000).values())).max() < 0.04
    plain, moved = (PLATES["sequential"].readout(edits=e) for e in ([], [("move", 0, 0.9, 0.8)]))
    assert moved["w1_sd"] == approx(plain["w1_sd"]) and moved["w1"] > plain["w1"] + 0.3

    assert read("q_prior", "w1") == 0 and read("q_prior", "zero_weights", q=2) == 0
    density = PLATES["q_prior"].figure().axes[1].images[0].get_array()
    assert 0.1 < density[:50].sum() / density[51:].sum() < 0.9


def test_lesson_2():
    _, low, high = band("3.17", N=0)
    assert low.max() < -1.6 and high == approx(-low)
    assert 0.3002 < read("3.17", "narrowest_sd", N=200) < 0.31
    assert width("3.17", N=200, noise=1) == approx(width("3.17", N=200))
    ((x, mean),) = drawn("3.17", RED, N=10, alpha=1e-6, beta=1e4)
    assert np.interp(data.sine(10)[0], x, mean) == approx(data.sine(10)[1], abs=0.02)


def test_lesson_3():
    def miss(**settings):
        (x, curves), (at, t) = samples(**settings), data.sine(4)
        return np.sqrt(np.mean([(np.interp(at, x, y) - t) ** 2 for y in curves]))

    def turns(**settings):
        return sum(len(find_peaks(y)[0]) for y in samples(N=0, alpha=5, **settings)[1])

    assert miss() == approx(0.3, abs=0.1) and miss(beta=1e4) < 0.02
    assert samples(beta=1e4)[1].std(axis=0).max() > 0.5
    assert turns(width=0.06) > turns()
    assert np.median(samples(N=200)[1].std(axis=0)) < 0.3 / 3


def test_lesson_4():
    peak = partial(read, "3.24", "kernel_at_slice")
    assert peak(N=100) / peak() == approx(2, abs=0.1)
    assert peak(alpha=0.1, beta=100) == approx(peak())
    assert peak(slice=1) > 5 * peak()
    few, many = (PLATES["gaussian_process"].readout(N=N) for N in (0, 200))
    assert many["far_sd_kernel"] < few["far_sd_kernel"] - 0.3
    assert many["far_sd_squared_exponential"] == approx(few["far_sd_squared_exponential"])


def test_lesson_5():
    assert np.argmax(list(PLATES["3.27"].readout(D0=0.5).values())) == 0
    assert np.argmax(list(PLATES["3.27"].readout(D0=2.5).values())) == 2
    assert read("3.27", "p_M1", D0=0.5, N=200) == approx(0.5)
    fall = read("3.26", "log_evidence") - read("3.26", "log_evidence", width=2.5)
    assert fall == approx(0.51, abs=0.005)
    tight = PLATES["3.26"].readout(width=0.1)
    assert tight["width_ratio"] > 1 and tight["approximate_log_evidence"] > tight["log_evidence"]

    peaks = [len(find_peaks(drawn("model_averaging", c, 2)[0][1])[0]) for c in (RED, BLUE)]
    assert peaks == [2, 1]
    assert [read("model_averaging", "best_size", N=N) for N in (5, 10)] == [0, 3]
    bars = PLATES["model_averaging"].figure(N=10).axes[0].patches[0].get_path().vertices
    assert bars[bars[:, 0] < 2.5, 1].max() < 0.01
    sets = PLATES["bayes_factor"].readout()
    assert abs(sets["mean"] - sets["KL"]) < 3 * sets["standard_error"] and sets["share_wrong"] > 0.1


def test_lesson_6():
    best = partial(read, "3.28", "best_size")
    assert (best(N=2), best(beta=1)) == (1, 0)
    assert best(N=200) == 8
    assert np.ptp(drawn("3.28", RED, N=200)[0][1][7:]) < 0.5
    assert np.ptp(drawn("3.28", RED, N=2)[0][1][1:]) < 1


def test_lesson_7():
    assert read("3.30", "gamma", N=4, alpha=1e-6) == approx(4, abs=1e-4)
    assert read("3.30", "gamma", beta=50) > read("3.30", "gamma")
    assert "best_ln_alpha" not in PLATES["3.30"].readout(N=4)
    two_peaks = partial(
        PLATES["reestimation"].readout, basis="polynomial", size=3, N=22, seed=4, beta=1
    )
    stuck = two_peaks(alpha=100)
    assert stuck["log_evidence"] < stuck["best_log_evidence"] - 3 and stuck["steps"] < 200
    for ln_alpha in -5, -10, -13:
        assert two_peaks(alpha=np.exp(ln_alpha))["log_evidence"] == approx(
            stuck["best_log_evidence"]
        )


def test_lesson_8():
    def ratio(**settings):
        y = drawn("unknown_noise", BLUE, **settings)[0][1].reshape(2, -1)[:, :-1]
        return width("unknown_noise", **settings) / (y[1] - y[0])

    assert ratio(N=0).min() > 2 and read("unknown_noise", "degrees_of_freedom", N=0) == 2
    assert read("unknown_noise", "mean_beta", N=8, beta=100) < 100
    assert ratio(N=200) == approx(1, abs=0.1)
    assert share_inside("unknown_noise", N=200, noise=0.8) > 0.9
    assert ratio(N=200, noise=0.8).min() > 2
    assert read("fully_bayesian", "largest_sd_ratio") == approx(1.27, abs=0.005)
    assert read("fully_bayesian", "largest_sd_ratio", N=200) == approx(1.01, abs=0.005)


def test_lesson_9():
    at = {D: PLATES["dimensionality"].readout(D=D) for D in (2, 4, 5)}
    assert (at[4]["grid_count"], at[5]["grid_count"]) == (256, 1024)
    assert at[5]["cube_grid_error"] > 2 * at[2]["cube_grid_error"]
    assert at[5]["curve_grid_error"] < at[2]["curve_grid_error"]
    more = read("dimensionality", "cube_grid_error", N=200)
    assert at[4]["cube_direction_error"] < more < at[4]["cube_grid_error"]


def test_lesson_10():
    raised = [("move", 0, data.sine(1)[0][0], 1.5)]
    assert width("classroom", edits=raised) == approx(width("classroom"))
    x, t = data.sine(25)
    assert bl.maximize_evidence(GAUSSIANS(x), t).beta ** -0.5 == approx(0.27, abs=0.005)


def test_the_teaching_plan():
    plan = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text("utf-8")

    def row(minutes):
        setup = re.search(rf"^\| {minutes} \| (.*?) \|", plan, re.M)[1].replace("α", "alpha")
        return {name: int(value) for name, value in re.findall(r"(N|alpha) = (\d+)", setup)}

    _, low, high = band("classroom", **row("0–7"))
    assert low.min() > -1.6 and high.max() < 1.6  # both edges of the prior's band are in sight
    _, curves = samples(**row("17–22"))
    assert np.median(np.ptp(curves, axis=0) / width("classroom", **row("17–22"))) < 0.35


def test_lesson_10_on_real_data():
    cycle, plain = (PLATES["forecast"].readout(harmonics=count) for count in (3, 0))
    assert round(cycle["held_out_coverage"], 2) == 0.37 < plain["held_out_coverage"]
    assert 1900 < cycle["log_evidence"] - plain["log_evidence"] < 2000
    assert read("calibration", "coverage_left") == 1 > 0.9 > read("calibration", "coverage_right")
