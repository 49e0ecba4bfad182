"""Figures 3.26 and 3.27: the book's two sketches, computed from t = w + noise with a flat prior."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

import bayeslin as bl

from .. import data, scene
from ..core import flat_prior
from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout

_BETA = scene.precisions(1, 11.1)["beta"]
_HALF_WIDTHS = (1, 1.5, 3)


def _occam_axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(-1.35, 1.35), ylim=(-1, 3.7), xlabel="$w$")
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 3, 9], prune="lower"))
    layout.fixed_ylabel(ax, _("density"), 3)
    ax.axhline(0, color=s.ink.ink, lw=0.8)
    exact = {"color": s.ink.ink, "lw": 0.9}
    entries = {_("prior"): "rival", _("box approximation"): "estimate", _("exact posterior"): exact}
    layout.legend(figure, s.ink, entries)
    return ax


def _box(ax: Axes, s: Settings, middle: float, width: float, role: str) -> None:
    x = middle + width / 2 * np.array([-1, -1, 1, 1])
    marks.line(ax, x, np.array([0, 1, 1, 0]) / width, s.ink, role, lw=2)


def _double_arrow(ax: Axes, s: Settings, middle: float, width: float, y: float) -> None:
    ends = middle - width / 2, middle + width / 2
    marks.curve(ax, ends, [y, y], color=s.ink.ink, lw=1, label="_width")
    for end, caret in zip(ends, (4, 5), strict=True):  # carets with their tips at the ends
        marks.curve(ax, end, y, marker=caret, color=s.ink.ink, ms=6, label="_arrowhead")


def _occam(ax: Axes, s: Settings) -> Readout:
    t = 0.3 * data.book_normals(s.N)
    w_map = float(np.clip(t.mean(), -s.width / 2, s.width / 2))
    narrow = flat_prior.posterior_width(s.N, beta=s.beta)
    exact = flat_prior.log_evidence(t, width=s.width, beta=s.beta)

    close = np.clip(w_map + narrow * np.linspace(-2, 2, 161), -s.width / 2, s.width / 2)
    w = np.concatenate([[-s.width / 2], close, [s.width / 2]])
    density = np.exp(flat_prior.log_likelihood(w, t, beta=s.beta) - exact) / s.width
    _box(ax, s, 0, s.width, "rival")
    _box(ax, s, w_map, narrow, "estimate")
    marks.curve(ax, [w[0], *w, w[-1]], [0, *density, 0], color=s.ink.ink, lw=0.9, label="_exact")

    tallest = max(1 / narrow, density.max())
    unit = marks.zoom((0, 1), tallest / 2.95)[1]
    ax.set_ylim(-unit, 3.7 * unit)
    _double_arrow(ax, s, w_map, narrow, tallest + 0.2 * unit)
    ax.text(w_map, tallest + 0.3 * unit, r"$\Delta w_\mathrm{posterior}$", ha="center", va="bottom")
    _double_arrow(ax, s, 0, s.width, -0.55 * unit)
    ax.text(0, -0.62 * unit, r"$\Delta w_\mathrm{prior}$", ha="center", va="top")
    marks.line(ax, [w_map, w_map], [-0.08 * unit, 0.08 * unit], s.ink, "chosen", label="_w_map")
    ax.text(w_map, -0.1 * unit, r"$w_\mathrm{MAP}$", ha="center", va="top")
    fit = flat_prior.log_likelihood(w_map, t, beta=s.beta)
    return {
        "width_ratio": narrow / s.width,
        "approximate_log_evidence": fit + np.log(narrow / s.width),
        "log_evidence": exact,
    }


def _model_styles(s: Settings) -> list[dict[str, Any]]:
    return [marks.style_of(s.ink, role) | {"lw": 2} for role in ("rival", "estimate", "truth")]


def _evidence_axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(0, 3.6), ylim=(0, 1.15), ylabel=_("density (proportional to the evidence)"))
    ax.set_xlabel(_("absolute value of the mean of the readings"))
    names = [rf"$\mathcal{{M}}_{i}$: $|w| \leq {half}$" for i, half in enumerate(_HALF_WIDTHS, 1)]
    layout.legend(figure, s.ink, dict(zip(names, _model_styles(s), strict=True)))
    return ax


def _evidences(ax: Axes, s: Settings) -> Readout:
    D, at_D0 = np.append(np.linspace(0, 3.6, 361), s.D0), []
    for half, style in zip(_HALF_WIDTHS, _model_styles(s), strict=True):
        # Either sign of the mean gives the same D, which doubles the density.
        log_p = np.log(2) + flat_prior.log_mean_density(D, N=s.N, width=2 * half, beta=s.beta)
        marks.curve(ax, D[:-1], np.exp(log_p[:-1]), **style)
        at_D0.append(log_p[-1])
    top = np.exp(max(at_D0))
    look: Any = {"color": s.ink.ink, "ls": "--", "marker": "o", "lw": 1.1, "markevery": [1]}
    marks.draggable(marks.curve(ax, [s.D0, s.D0], [0, top], label="_observed", **look), x="D0")
    ax.text(s.D0, top + 0.03, r"$\mathcal{D}_0$", ha="center", va="bottom")
    return {f"p_M{i}": p for i, p in enumerate(bl.model_posterior(at_D0), 1)}


PLATES = [
    Plate(
        "3.26",
        {
            "N": scene.count(4, least=1),
            "beta": _BETA,
            "width": Slider(N_("prior width"), 1.5, 0.1, 2.5),
        },
        _occam_axes,
        _occam,
        caption=scene.numbered("3.26", "3.12", N_("The Occam factor is a ratio of widths")),
        description=N_("A wide, low prior and a narrow, tall posterior. Each has an area of one."),
        labels={
            "width_ratio": N_("Occam factor (ratio of the widths)"),
            "approximate_log_evidence": N_("approximate log evidence"),
        },
    ),
    Plate(
        "3.27",
        {"N": scene.count(10, least=1), "beta": _BETA, "D0": Slider("D₀", 1.25, 0, 3.5)},
        _evidence_axes,
        _evidences,
        caption=scene.numbered(
            "3.27", "3.13", N_("The evidence of three models, for every data set")
        ),
        description=N_("Three flat-topped densities of equal area. The narrowest is the highest."),
        labels={"p_M1": "p(M₁ | D₀)", "p_M2": "p(M₂ | D₀)", "p_M3": "p(M₃ | D₀)"},
    ),
]
