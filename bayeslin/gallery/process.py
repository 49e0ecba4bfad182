"""Gaussian processes: samples, a comparison with a finite basis, and the evidence for a kernel."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.linalg import solve_triangular

import bayeslin as bl

from .. import scene
from ..arrays import Array
from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..plate.controls import Control
from ..scene import Adapt, Points, Readout, panels

_SAMPLE_RANGE = -0.5, 1.5  # wider than the data, so that the return to the prior is visible
_LENGTH_RANGE = 0.02, 2.0
_SAMPLE_COUNT = 4


def _comparison_axes(figure: Figure, s: Settings) -> Any:
    axes = layout.row(figure, 2)
    titles = _("kernel of the basis functions"), _("squared-exponential kernel")
    for ax, title in zip(axes, titles, strict=True):
        panels.curve_axes(ax, s, -1, 2)
        panels.stretch(ax, 0.45)
        ax.set_title(title)
    entries = {
        _("mean"): "estimate",
        _("±1 sd from the kernel"): "band",
        _("±1 sd from the weights"): "rival",
    }
    panels.curve_legend(figure, s, entries)
    return axes


def _comparison(axes: Any, s: Settings) -> Readout:
    model = scene.fitted_model(s)
    x = scene.grid(model, -1, 2, 201)
    weights = model.predict(x)
    implied = bl.basis_kernel(model.design, alpha=s.alpha)
    # Both priors get the same variance in the middle of the data, for a fair comparison.
    middle = x[100:101]
    variance = implied(middle, middle)[0, 0]
    length = s.length * model.features.scalers[0].span
    smooth = bl.squared_exponential_kernel(length, variance=variance)
    readout = {"far_sd_weights": weights.std[-1]}
    for ax, name, kernel in zip(
        axes, ["kernel", "squared_exponential"], [implied, smooth], strict=True
    ):
        fit = bl.process_predictive(kernel, model.x, model.centered_t, x, beta=s.beta)
        panels.band(ax, s, x, model.in_units(fit), model)
        panels.edges(ax, s, x, weights.mean, weights.std)
        panels.points(ax, s, model)
        readout[f"far_sd_{name}"] = fit.std[-1]
    return readout


def _symmetric_root(covariance: Array) -> Array:
    """Unlike a Cholesky factor, this exists for a singular matrix, and changes smoothly with it."""
    values, vectors = np.linalg.eigh(covariance)
    return vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T


def _kernel(s: Settings, a: Array, b: Array, length: float) -> Array:
    return s.amplitude**2 * np.exp(-0.5 * (np.subtract.outer(a, b) / length) ** 2)


def _posterior(s: Settings, x: Array, t: Array, grid: Array) -> tuple[Array, Array]:
    """The mean and the covariance of the curve on a grid (PRML eq. 6.66 and 6.67, less noise)."""
    cross = _kernel(s, x, grid, s.length)
    influence = np.linalg.solve(_kernel(s, x, x, s.length) + np.eye(len(x)) / s.beta, cross)
    return t @ influence, _kernel(s, grid, grid, s.length) - cross.T @ influence


def _band(ax: Any, s: Settings, grid: Array, mean: Array, covariance: Array) -> Array:
    """Draw two standard deviations to each side of the mean, and return the standard deviation."""
    sd = np.sqrt(np.maximum(np.diag(covariance), 0))
    marks.band(ax, grid, mean - 2 * sd, mean + 2 * sd, s.ink.band)
    return sd


def _sample_axes(figure: Figure, s: Settings) -> Any:
    axes = layout.row(figure, 2)
    for ax, title in zip(axes, [_("prior"), _("posterior")], strict=True):
        ax.set(xlim=_SAMPLE_RANGE, ylim=(-4.3, 4.3), xlabel="$x$", ylabel="$y$", title=title)
        ax.locator_params(nbins=5)
    layout.legend(
        figure, s.ink, {_("data"): "data", _("samples"): "sample", _("curve ±2 sd"): "band"}
    )
    return axes


def _samples(axes: Any, s: Settings) -> Readout:
    (x, t), grid = scene.points(s), np.linspace(*_SAMPLE_RANGE, 161)
    # The same normals at every setting make the curves move smoothly with the sliders.
    normals = np.random.RandomState(s.seed).standard_normal((len(grid), _SAMPLE_COUNT))
    for ax, count in zip(axes, [0, len(x)], strict=True):
        mean, covariance = _posterior(s, x[:count], t[:count], grid)
        sd = _band(ax, s, grid, mean, covariance)
        marks.line(ax, grid, mean[:, None] + _symmetric_root(covariance) @ normals, s.ink, "sample")
    marks.points(axes[1], x, t, s.ink, counter="N")
    return {"middle_sd": np.interp(0.5, grid, sd), "far_sd": sd[-1]}


def _log_evidence(s: Settings, x: Array, t: Array, length: float) -> float:
    """PRML eq. 6.69."""
    if not len(x):
        return 0.0
    L = np.linalg.cholesky(_kernel(s, x, x, length) + np.eye(len(x)) / s.beta)
    z = solve_triangular(L, t, lower=True, check_finite=False)
    return float(-z @ z / 2 - np.log(np.diag(L)).sum() - len(x) * np.log(2 * np.pi) / 2)


def _evidence_axes(figure: Figure, s: Settings) -> Any:
    fit, evidence = axes = layout.row(figure, 2)
    panels.curve_axes(fit, s)
    panels.stretch(fit, 0.2)
    ticks = [0.02, 0.1, 0.5, 2]
    evidence.set(xlim=np.log(_LENGTH_RANGE), ylim=(-60, 0), xlabel=_(r"length scale $\ell$"))
    evidence.set_xticks(np.log(ticks), [f"{tick:g}" for tick in ticks])
    evidence.locator_params(axis="y", nbins=5)
    layout.fixed_ylabel(evidence, _("log evidence"), 5)
    entries = {_("mean"): "estimate", _("curve ±2 sd"): "band", _("log evidence"): "rival"}
    panels.curve_legend(figure, s, entries | {_(r"current $\ell$"): "chosen"})
    return axes


def _evidence(axes: Any, s: Settings) -> Readout:
    (fit, ax), (x, t) = axes, scene.points(s)
    grid = np.linspace(-0.05, 1.05, 161)
    mean, covariance = _posterior(s, x, t, grid)
    _band(fit, s, grid, mean, covariance)
    marks.line(fit, grid, mean, s.ink, "estimate")
    marks.points(fit, x, t, s.ink, counter="N")

    lengths = np.geomspace(*_LENGTH_RANGE, 61)
    evidence = np.array([_log_evidence(s, x, t, length) for length in lengths])
    # Very low values are left out of view, because showing them would flatten the peak.
    ax.set_ylim(panels.evidence_limits((-60, 0), np.maximum(evidence, evidence.max() - 40)))
    marks.line(ax, np.log(lengths), evidence, s.ink, "rival")
    panels.handle(ax, s, np.log(s.length), "length")
    readout: dict[str, Any] = {"log_evidence": _log_evidence(s, x, t, s.length)}
    if len(x) < 2:
        return readout | {
            "note": N_("With fewer than two points, all length scales are equally good.")
        }
    return readout | {"best_length": lengths[evidence.argmax()]}


def _kernel_controls(N: int, length: float) -> dict[str, Control]:
    return {
        "length": Slider(N_("length scale"), length, *_LENGTH_RANGE, log=True),
        "amplitude": Slider(N_("amplitude"), 1, 0.1, 2),
        "N": scene.count(N, most=100),
        "beta": Slider("β", 11.1, 0.1, 1000, log=True),
        **scene.noise_controls(),
    }


PLATES = [
    Plate(
        "process_samples",
        _kernel_controls(4, 0.2),
        _sample_axes,
        _samples,
        caption=N_("Samples from a Gaussian process with the squared-exponential kernel"),
        description=N_(
            "Random curves from the prior, and from the posterior, which follows the data."
        ),
        labels={"middle_sd": N_("posterior sd at 0.5"), "far_sd": N_("posterior sd at 1.5")},
        size=(10, 4.6),
        stacked=(6, 7.6),
        points=Points(editable=True),
    ),
    Plate(
        "process_evidence",
        _kernel_controls(25, 0.1) | scene.truth_control(),
        _evidence_axes,
        _evidence,
        caption=N_("The evidence for the length scale of a kernel (PRML eq. 6.69)"),
        description=N_("A fit with one length scale, and the log evidence of every length scale."),
        labels={"best_length": N_("length scale with the highest evidence")},
        size=(10, 4.6),
        stacked=(6, 7.6),
        points=Points(editable=True),
    ),
    Plate(
        "gaussian_process",
        scene.controls(10, alpha=1.5)
        | {"length": Slider(N_("length scale"), 0.2, 0.05, 1, log=True)},
        _comparison_axes,
        _comparison,
        caption=N_("The predictive distributions of two Gaussian processes (PRML §6.4)"),
        description=N_("Two predictive bands. Only the second is wide far from the data."),
        labels={
            "far_sd_weights": N_("sd at the right edge: weights"),
            "far_sd_kernel": N_("basis kernel"),
            "far_sd_squared_exponential": N_("squared-exponential"),
        },
        size=(10, 4.6),
        stacked=(6, 7.6),
        points=Points(editable=True, adapt=Adapt()),
    ),
]
