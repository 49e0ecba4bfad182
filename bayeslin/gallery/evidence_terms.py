"""The three terms of the log evidence, for polynomials of each order."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from .. import data, scene
from ..arrays import Array
from ..locale import N_, _
from ..model.model import Model
from ..plate import Integer, Plate, Settings, layout, marks
from ..scene import Readout, panels

_ORDERS = np.arange(10)
_LABELS = {
    "fit": N_("fit"),
    "weight_penalty": N_("weight penalty"),
    "log_volume_ratio": N_("log volume ratio"),
    "log_evidence": N_("log evidence"),
}


def _styles(s: Settings) -> list[dict[str, Any]]:
    """One line style for each key of `_LABELS`."""
    return [
        {"color": s.ink.data, "ls": "--", "lw": 1.5, "marker": "s", "ms": 4},
        {"color": s.ink.guide, "ls": ":", "lw": 1.5, "marker": "D", "ms": 3.5},
        {"color": s.ink.ink, "ls": "-.", "lw": 1.3, "marker": "v", "ms": 4.5},
        {"color": s.ink.estimate, "lw": 2.2, "marker": "o", "ms": 5},
    ]


def _axes(figure: Figure, s: Settings) -> Any:
    terms, curve = layout.row(figure, 2, [1.25, 1])
    terms.set(xlim=(-0.5, _ORDERS[-1] + 0.5), ylim=(0, 1), xticks=_ORDERS)
    terms.set(xlabel=_("polynomial order"), title=_("the three terms and their sum"))
    layout.fixed_ylabel(terms, _("value"))
    panels.curve_axes(curve, s)
    curve.set_title(_("prediction, ±1 sd"))
    panels.curve_legend(figure, s, dict(zip(_LABELS.values(), _styles(s), strict=True)))
    return terms, curve


def _terms(model: Model) -> Array:
    """The three terms of PRML eq. 3.86 and their sum, in the order of `_LABELS`."""
    problem, ratio = model.spectrum, model.alpha / model.beta
    constant = problem.N / 2 * np.log(model.beta / (2 * np.pi))
    fit = constant - model.beta / 2 * problem.residual_squares(ratio)
    penalty = -model.alpha / 2 * problem.weight_squares(ratio)
    volume = -problem.complexity(ratio) / 2
    return np.array([fit, penalty, volume, fit + penalty + volume])


def _doubled(usual: float, needed: float) -> float:
    """A limit that is doubled until it reaches `needed`, so that it changes rarely."""
    return usual * 2 ** np.ceil(np.log2(max(needed / usual, 1)))


def _marks(axes: Any, s: Settings) -> Readout:
    terms, curve = axes
    x, t = scene.points(s, data.curve_fitting)
    models = [scene.model_of(s, x, t, scene.term("polynomial", n, None)) for n in map(int, _ORDERS)]
    values = np.array([_terms(model) for model in models])

    # A low order can fit so badly that showing it would flatten all the other curves.
    first = min(s.order, int(values[:, -1].argmax()))
    low = _doubled(-26, 1.04 * values[first:].min())
    terms.set_ylim(low, _doubled(-low / 6, 1.1 * values.max()))
    for key, column, style in zip(_LABELS, values.T, _styles(s), strict=True):
        marks.curve(terms, _ORDERS, column, label=f"_{key}", **style)
    panels.handle(terms, s, s.order, "order")
    panels.predictive(curve, s, models[s.order])
    return dict(zip(_LABELS, values[s.order], strict=True))


PLATES = [
    Plate(
        "evidence_terms",
        {
            "order": Integer(N_("order"), 3, 0, int(_ORDERS[-1])),
            "N": scene.count(10),
            **scene.precisions(5e-3, 11.1),
            **scene.noise_controls(),
            **scene.truth_control(),
        },
        _axes,
        _marks,
        caption=N_("The log evidence is the sum of three terms (PRML eq. 3.86)"),
        description=N_(
            "As the order grows, the fit rises and levels off, and the volume ratio falls."
        ),
        labels=_LABELS,
        size=(10, 4.6),
        stacked=(6, 8.4),
    )
]
