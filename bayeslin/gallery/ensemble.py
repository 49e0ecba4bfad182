"""PRML 3.5 and 3.6: ridge fits to many data sets, and their bias and variance."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data, scene
from ..arrays import Array
from ..core.spectrum import spectrum
from ..locale import N_, _
from ..plate import Choice, Integer, Plate, Settings, Slider, layout, marks
from ..plate.readout import equation
from ..scene import Readout, panels

_SHOWN, _TEST_POINTS = 20, 1000
_LN_LAMBDAS = np.linspace(-3, 3, 37)


def _fits(s: Settings, ln_lambdas: Any, new: Array | None = None) -> tuple[Array, Array]:
    """The inputs, and each set's fit there or at `new`: shape (len(ln_lambdas), L, inputs)."""
    x, basis = np.linspace(0, 1, s.N), scene.make_basis(s.basis, s.size, s.width)
    Phi = basis(x)
    T = data.truth(x) + s.noise * np.random.RandomState(s.seed).standard_normal((s.sets, s.N))
    # PRML eq. 3.28 in the eigenvectors of Phi^T Phi, which are the same for every λ and data set.
    problem = spectrum(Phi, T[0])
    w = T @ Phi @ problem.V / (problem.s**2 + np.exp(ln_lambdas)[:, None, None])
    return x, w @ ((Phi if new is None else basis(new)) @ problem.V).T


def _readout(s: Settings) -> dict[str, float]:
    x, (y,) = _fits(s, [s.ln_lambda])
    parts = bl.bias_variance(y, data.truth(x))
    total = parts.bias_squared + parts.variance
    return {"bias_squared": parts.bias_squared, "variance": parts.variance, "sum": total}


def _ensemble_axes(figure: Figure, s: Settings) -> Any:
    axes = layout.row(figure, 2)
    for ax, title in zip(axes, [_("individual fits"), _("average fit")], strict=True):
        panels.curve_axes(ax, s, 0, 1)
        ax.set(title=title, xticks=[0, 0.5, 1])
    truth = {r"$\sin 2\pi x$": "truth"} if scene.shows_truth(s) else {}
    layout.legend(figure, s.ink, {**truth, _("one fit"): "sample", _("average"): "estimate"})
    return axes


def _ensemble(axes: Any, s: Settings) -> Readout:
    x = np.linspace(0, 1, 101)
    (y,) = _fits(s, [s.ln_lambda], x)[1]
    marks.line(axes[0], x, y[:_SHOWN].T, s.ink, "sample", lw=0.6)
    marks.line(axes[1], x, y.mean(axis=0), s.ink, "estimate")
    marks.remark(axes[1], equation("ln λ", s.ln_lambda), s.ink, 0.985, 0.975)
    return _readout(s)


def _styles(s: Settings) -> dict[str, Any]:
    dotted = {"marker": ".", "markevery": 3, "label": "_test_error"}
    return {
        _("bias²"): marks.style_of(s.ink, "rival"),
        _("variance"): marks.style_of(s.ink, "estimate"),
        _("bias² + variance"): marks.style_of(s.ink, "truth") | {"color": s.ink.series[-2]},
        _("test error"): marks.style_of(s.ink, "chosen") | dotted,
    }


def _trade_axes(figure: Figure, s: Settings) -> Axes:
    ax, printed = figure.subplots(), s.scale == "print"
    ax.set(xlim=(-3, 3), ylim=(0, 0.15 if printed else 0.3), xlabel=r"$\ln\lambda$")
    layout.fixed_ylabel(ax, _("half the squared error") if printed else _("mean squared error"))
    layout.legend(figure, s.ink, _styles(s))
    return ax


def _trade(ax: Axes, s: Settings) -> Readout:
    x, fits = _fits(s, _LN_LAMBDAS)
    h, half = data.truth(x), 0.5 if s.scale == "print" else 1
    parts = [bl.bias_variance(y, h) for y in fits]
    bias, variance = np.transpose([(part.bias_squared, part.variance) for part in parts])
    # New targets at the same inputs. The test error needs only their mean and variance.
    draws = np.random.RandomState(s.seed + 10_000).standard_normal((-(-_TEST_POINTS // s.N), s.N))
    fresh = h + s.noise * draws
    test = ((fits - fresh.mean(axis=0)) ** 2).mean(axis=(1, 2)) + fresh.var(axis=0).mean()
    if (top := marks.zoom((0, 0.3), 1.3 * test.min())[1]) > 0.3:
        ax.set_ylim(0, half * top)
    curves = bias, variance, bias + variance, test
    for curve, look in zip(curves, _styles(s).values(), strict=True):
        marks.curve(ax, _LN_LAMBDAS, half * curve, **look)
    panels.marker(ax, s, "ln_lambda", "ln λ", log=False)
    readout = {name: half * value for name, value in _readout(s).items()}
    note = N_(
        "The curves in the book are half as high as its equations give, so these are halved too."
    )
    best = _LN_LAMBDAS[(bias + variance).argmin()]
    return {**readout, "best_ln_lambda": best, "note": note if half < 1 else ""}


_BASIS = scene.basis_controls(size=24, width=1 / 23)
_CONTROLS = {
    "ln_lambda": Slider("ln λ", -0.31, -3, 3),
    "N": scene.count(25, least=2, most=100),
    **_BASIS | {"basis": replace(_BASIS["basis"], folded=True)},
    "sets": Integer(N_("data sets"), 100, 2, 200, folded=True),
    **scene.noise_controls(),
}
_LABELS = {"bias_squared": N_("bias²"), "variance": N_("variance"), "sum": N_("bias² + variance")}
_SCALES = {"equations": N_("as in the equations"), "print": N_("as printed")}
PLATES = [
    Plate(
        "ensemble",
        _CONTROLS | scene.truth_control(),
        _ensemble_axes,
        _ensemble,
        caption=scene.citing("3.5", N_("Ridge fits to many data sets")),
        description=N_(
            "Twenty fits vary around their average, which is flatter than the true curve."
        ),
        labels=_LABELS,
        size=(10, 4.2),
        stacked=(6, 7),
    ),
    Plate(
        "trade_off",
        _CONTROLS
        | {"scale": Choice(N_("scale"), "equations", tuple(_SCALES), labels=_SCALES, folded=True)},
        _trade_axes,
        _trade,
        caption=scene.citing("3.6", N_("Squared bias, variance and test error for each penalty")),
        description=N_(
            "As ln lambda grows, the squared bias rises and the variance falls. Their sum "
            "is smallest in between."
        ),
        labels=_LABELS | {"best_ln_lambda": N_("best ln λ")},
    ),
]
