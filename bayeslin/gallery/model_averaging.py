"""Several models at once: their evidence, their posterior, and the mixture they predict."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from ..model.precisions import tuned
from ..plate import Choice, Plate, Settings, Slider, marks
from ..plate.settings import Readout
from . import labels, panels
from .adapt import adapt
from .evidence import evidence_limits, family, size_axes
from .scene import (
    controls,
    grid,
    precisions,
    t_limits,
)


def _axes(figure: Figure, s: Settings) -> Any:
    (evidence, posterior), (fit, density) = axes = figure.subplots(2, 2)
    size_axes(evidence, s)
    marks.leave_room(evidence, "log evidence", at=-0.13)
    size_axes(posterior, s)
    posterior.set(ylim=(0, 1.02), ylabel=r"$p(\mathcal{M}_i \mid \mathcal{D})$")
    panels.curve_axes(fit, s)
    density.set(xlim=t_limits(s), ylim=(0, 1.08), ylabel="relative density at the slice")
    labels.targets(density.xaxis, s.data)
    entries = {"exact; mixture": "estimate", "mixture ±1 sd": "band", "selected model": "rival"}
    panels.curve_legend(figure, s, entries | {"Occam estimate": _OCCAM})
    return axes


_OWN_BEST = "each model's best"
_OCCAM: dict[str, Any] = {"color": "black", "ls": ":", "lw": 1.2, "marker": "^", "mfc": "none"}


def _marks(axes: Any, s: Settings) -> Readout:
    (evidence, posterior), (fit, density) = axes
    own_best = bool(s.data) and s.precisions == _OWN_BEST
    models = [tuned(model) if own_best else model for model in family(s)]
    exact, sizes = np.array([m.log_evidence for m in models]), np.arange(len(models))
    occam = [bl.occam_estimate(m.Phi, m.targets, alpha=m.alpha, beta=m.beta) for m in models]
    p, best = bl.model_posterior(exact), int(np.argmax(exact > exact.max() - 1e-5))
    evidence.set_ylim(evidence_limits((-24, -10), exact))
    evidence.plot(sizes, exact, marker="o", ms=5, **marks.look(s.ink, "estimate"))
    evidence.plot(sizes, occam, **_OCCAM)
    edges = (sizes[:, None] + [-0.35, -0.35, 0.35, 0.35]).ravel()
    marks.band(posterior, edges, 0, np.outer(p, [0, 1, 1, 0]).ravel(), s.ink.red)

    x = grid(models[0])
    each = [m.predict(x) for m in models]
    panels.band(fit, s, x, bl.average_models(each, p))
    panels.edges(fit, s, x, each[best].mean, each[best].std)
    marks.points(fit, models[0].x, models[0].t, s.ink)
    marks.draggable(marks.upright(fit, s.slice, color="black", lw=1.2), x="slice")

    each = [m.predict([s.slice]) for m in models]
    t = np.union1d(marks.across(density, 201), [e.mean for e in each])
    mixed, selected = (bl.average_models(each, w).density(t)[:, 0] for w in (p, sizes == best))
    top = max(mixed.max(), selected.max())
    density.plot(t, mixed / top, **marks.look(s.ink, "estimate"))
    density.plot(t, selected / top, **marks.look(s.ink, "rival"))
    return {
        "best_size": best,
        "its_probability": p[best],
        "log_Bayes_factor_over_next": exact[best] - np.sort(exact)[-2],
        "log_Bayes_factor_over_constant": exact[best] - exact[0],
        "note": "Each model is at its own best α and β, not at the sliders'." * own_best,
    }


def _adapt(plate: Plate, data: Any) -> Plate:
    """The sliders start tuned for the largest model, so at them the contest would be unfair."""
    choice = Choice("α and β", _OWN_BEST, (_OWN_BEST, "the sliders"))
    return adapt(replace(plate, controls={**plate.controls, "precisions": choice}), data)


PLATES = [
    Plate(
        "model_averaging",
        controls(5, basis="polynomial")
        | precisions(1e-3, 20)
        | {"slice": Slider("slice x", 0.75, 0, 1)},
        _axes,
        _marks,
        caption="Averaging over models against selecting one (PRML eq. 3.66, 3.67 and 3.72)",
        description="Evidence and probability of each model, and the mixture of their predictions.",
        size=(10, 6.4),
        editable=True,
        adapt=_adapt,
    )
]
