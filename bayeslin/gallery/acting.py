"""Choosing the next input from the posterior: active learning and Thompson sampling.

Each frame repeats the whole experiment from its seed, so a picture depends only on its settings.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data, scene
from ..arrays import Array
from ..locale import N_, _, pgettext
from ..plate import Choice, Integer, Plate, Settings, layout, marks
from ..scene import Readout

_CANDIDATES = 101  # evenly spaced inputs from 0 to 1
_BETA = 11.1
_FIRST_INPUT = 0.2  # of the search for a maximum; the lower peak is here
_MOST_ROUNDS = 100


@dataclass(frozen=True)
class _Experiment:
    """The measurements so far, the posterior over the curve, and the rule's next choice."""

    grid: Array
    x: Array
    t: Array
    mean: Array
    sd: Array
    score: Array  # the rule measures next where this is largest
    next_input: float


def _two_peaks(x: Array) -> Array:
    """The curve whose maximum is to be found."""
    lower, higher = (np.exp(-0.5 * ((x - center) / 0.12) ** 2) for center in (0.2, 0.75))
    return 0.6 * lower + 1.2 * higher


def _variance(Phi: Array, S: Array) -> Array:
    return np.sum(Phi @ S * Phi, axis=1)


def _score(rule: str, Phi: Array, m: Array, S: Array, rng: np.random.RandomState) -> Array:
    if rule == "variance":
        return _variance(Phi, S).round(9)  # so that rounding errors do not decide a tie
    if rule == "random":
        return rng.uniform(size=len(Phi))
    if rule == "greedy":
        return Phi @ m
    return Phi @ (m + np.linalg.cholesky(S) @ rng.standard_normal(len(m)))


def _run(
    s: Settings, truth: Callable[[Array], Array], alpha: float, first: float | None = None
) -> _Experiment:
    """Make `s.steps` measurements. The rule chooses every input, except `first` if it is given."""
    grid = np.linspace(0, 1, _CANDIDATES)
    Phi, true_curve = bl.gaussian_basis(np.linspace(0, 1, 9), 0.125)(grid), truth(grid)
    m, S = np.zeros(Phi.shape[1]), np.eye(Phi.shape[1]) / alpha
    # With two streams, every rule gets the same noise.
    noise_rng, rule_rng = (np.random.RandomState([s.seed, stream]) for stream in (0, 1))
    x, t = np.empty(s.steps), s.noise * noise_rng.standard_normal(s.steps)
    score = _score(s.rule, Phi, m, S, rule_rng) if first is None else -np.abs(grid - first)
    for n in range(s.steps):
        i = score.argmax()
        x[n], t[n] = grid[i], t[n] + true_curve[i]
        gain = S @ Phi[i] / (1 / _BETA + Phi[i] @ S @ Phi[i])
        m, S = m + gain * (t[n] - Phi[i] @ m), S - np.outer(gain, S @ Phi[i])
        score = _score(s.rule, Phi, m, S, rule_rng)
    return _Experiment(grid, x, t, Phi @ m, np.sqrt(_variance(Phi, S)), score, grid[score.argmax()])


def _fit_axes(
    ax: Axes, s: Settings, truth: Callable[[Array], Array], limits: tuple[float, float]
) -> dict[str, Any]:
    """Set up the panel of the fit, and return its legend entries."""
    ax.set(xlim=(-0.03, 1.03), ylim=limits, xlabel="$x$", ylabel="$t$")
    ax.locator_params(nbins=5)
    entries = {_("measurements"): "data"}
    if scene.shows_truth(s):
        x = np.linspace(0, 1, _CANDIDATES)
        marks.line(ax, x, truth(x), s.ink, "truth")
        entries[_("true curve")] = "truth"
    return entries | {_("mean"): "estimate", _("curve ±2 sd"): "band", _("next input"): "chosen"}


def _fit(ax: Axes, s: Settings, run: _Experiment) -> None:
    marks.band(ax, run.grid, run.mean - 2 * run.sd, run.mean + 2 * run.sd, s.ink.band)
    marks.line(ax, run.grid, run.mean, s.ink, "estimate")
    marks.points(ax, run.x, run.t, s.ink)
    marks.vertical(ax, run.next_input, **marks.style_of(s.ink, "chosen"))


def _active_axes(figure: Figure, s: Settings) -> Any:
    fit, sd = axes = layout.row(figure, 2)
    entries = _fit_axes(fit, s, data.truth, (-4.6, 4.6))
    sd.set(xlim=fit.get_xlim(), ylim=(0, 2.6), xlabel="$x$", ylabel=_("sd of the curve"))
    sd.locator_params(nbins=5)
    layout.legend(figure, s.ink, entries | {_("sd"): "rival"})
    return axes


def _active(axes: Any, s: Settings) -> Readout:
    (fit, sd), run = axes, _run(s, data.truth, alpha=0.45)
    _fit(fit, s, run)
    marks.line(sd, run.grid, run.sd, s.ink, "rival")
    marks.vertical(sd, run.next_input, **marks.style_of(s.ink, "chosen"))
    return {
        "next_input": run.next_input,
        "largest_sd": run.sd.max(),
        "rms_error": np.sqrt(np.mean((run.mean - data.truth(run.grid)) ** 2)),
    }


def _thompson_axes(figure: Figure, s: Settings) -> Any:
    fit, history = axes = layout.row(figure, 2)
    entries = _fit_axes(fit, s, _two_peaks, (-2.4, 2.8))
    history.set(xlim=(-2, _MOST_ROUNDS + 3), ylim=(-0.04, 1.04))
    history.set(xlabel=_("step"), ylabel=_("input that was chosen"))
    if s.rule == "thompson":
        entries[pgettext("legend", "sample")] = "rival"
    layout.legend(figure, s.ink, entries)
    return axes


def _thompson(axes: Any, s: Settings) -> Readout:
    (fit, history), run = axes, _run(s, _two_peaks, alpha=2, first=_FIRST_INPUT)
    _fit(fit, s, run)
    if s.rule == "thompson":
        marks.line(fit, run.grid, run.score, s.ink, "rival")
    marks.line(history, np.arange(1, s.steps + 1), run.x, s.ink, "data", ms=4, mew=1)
    regret = _two_peaks(run.grid).max() - _two_peaks(run.x)
    return {"next_input": run.next_input, "total_regret": regret.sum()}


_ACTIVE_RULES = {"variance": N_("largest variance"), "random": N_("random input")}
_THOMPSON_RULES = {"thompson": N_("Thompson sampling"), "greedy": N_("greedy")}

PLATES = [
    Plate(
        "active_learning",
        {
            "steps": Integer(N_("steps"), 4, 0, 40),
            "rule": Choice(N_("rule"), "variance", tuple(_ACTIVE_RULES), labels=_ACTIVE_RULES),
            **scene.noise_controls(),
            **scene.truth_control(),
        },
        _active_axes,
        _active,
        caption=N_("Active learning: the posterior decides where to measure next"),
        description=N_("A fit to a few measurements, its standard deviation, and the next input."),
        labels={
            "next_input": N_("next input"),
            "largest_sd": N_("largest sd of the curve"),
            "rms_error": N_("rms error of the mean"),
        },
        size=(10, 4.6),
        stacked=(6, 7.6),
    ),
    Plate(
        "thompson",
        {
            "steps": Integer(N_("steps"), 8, 1, _MOST_ROUNDS),
            "rule": Choice(N_("rule"), "thompson", tuple(_THOMPSON_RULES), labels=_THOMPSON_RULES),
            **scene.noise_controls(),
            **scene.truth_control(),
        },
        _thompson_axes,
        _thompson,
        caption=N_("Searching for the input with the highest target"),
        description=N_(
            "A fit to a curve with two peaks, and the input that was chosen at each step."
        ),
        labels={"next_input": N_("next input"), "total_regret": N_("total regret")},
        size=(10, 4.6),
        stacked=(6, 7.6),
    ),
]
