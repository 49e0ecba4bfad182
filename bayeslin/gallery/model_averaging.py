"""Several models at once: their evidence, their posterior, and the mixture they predict."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from .. import scene
from ..locale import N_, _
from ..model.precisions import tuned
from ..plate import Choice, Plate, Settings, layout, marks
from ..scene import Adapt, Points, Readout, axis_labels, families, panels
from ..scene.sliders import InputSlider


def _axes(figure: Figure, s: Settings) -> Any:
    posterior, fit, density = axes = layout.row(figure, 3, [1, 1.4, 1])
    families.size_axes(posterior, s)
    posterior.locator_params("x", nbins=5)
    posterior.set(ylim=(0, 1.02), ylabel=r"$p(\mathcal{M}_i \mid \mathcal{D})$")
    posterior.set_title(_("model probabilities"))
    panels.curve_axes(fit, s)
    fit.set_title(_("prediction, ±1 sd"))
    density.set(xlim=fit.get_ylim(), ylim=(0, 1.08), yticks=[], ylabel=_("predictive density"))
    density.set_title(_("at the chosen $x$"))
    axis_labels.targets(density.xaxis, s.data)
    panels.curve_legend(figure, s, {_("mixture"): "estimate", _("selected model"): "rival"})
    return axes


_OWN_BEST = "each model's best"
_PRECISIONS = {_OWN_BEST: N_("each model's best"), "the sliders": N_("the sliders")}


def _marks(axes: Any, s: Settings) -> Readout:
    posterior, fit, density = axes
    own_best = bool(s.data) and s.precisions == _OWN_BEST
    models = [tuned(model) if own_best else model for model in families.models(s)]
    exact, sizes = np.array([m.log_evidence for m in models]), np.arange(len(models))
    p, best = bl.model_posterior(exact), families.best(exact)
    edges = (sizes[:, None] + [-0.35, -0.35, 0.35, 0.35]).ravel()
    marks.band(posterior, edges, 0, np.outer(p, [0, 1, 1, 0]).ravel(), s.ink.estimate)

    x, winner = np.append(scene.grid(models[0]), s.slice), models[best]
    each = [m.predict(x) for m in models]
    curves = [bl.Predictive(e.mean[:-1], e.variance[:-1], e.model_variance[:-1]) for e in each]
    panels.band(fit, s, x[:-1], bl.average_models(curves, p), winner)
    panels.edges(fit, s, x[:-1], curves[best].mean, curves[best].std)
    panels.points(fit, s, winner)
    panels.handle(fit, s, s.slice, "slice")

    here = [bl.Predictive(e.mean[-1:], e.variance[-1:], e.model_variance[-1:]) for e in each]
    t = np.union1d(marks.x_grid(density, 201), [e.mean for e in here])
    mixed, selected = (bl.average_models(here, w).density(t)[:, 0] for w in (p, sizes == best))
    top = max(mixed.max(), selected.max())
    marks.line(density, t, mixed / top, s.ink, "estimate")
    marks.line(density, t, selected / top, s.ink, "rival")
    occam = bl.occam_estimate(winner.Phi, winner.centered_t, alpha=winner.alpha, beta=winner.beta)
    return {
        "best_size": best,
        "its_probability": p[best],
        "log_evidence": exact[best],
        "Occam_estimate": occam,
        "log_Bayes_factor_over_next": exact[best] - np.sort(exact)[-2],
        "log_Bayes_factor_over_constant": exact[best] - exact[0],
        "note": N_("Each model uses its own best α and β, and ignores the sliders.")
        if own_best
        else "",
    }


def _for_user_data(plate: Plate) -> Plate:
    """The sliders start at the largest model's best values, which would favor that model."""
    choice = Choice(N_("α and β"), _OWN_BEST, tuple(_PRECISIONS), labels=_PRECISIONS)
    return replace(plate, controls={**plate.controls, "precisions": choice})


PLATES = [
    Plate(
        "model_averaging",
        scene.controls(5, basis="polynomial")
        | scene.precisions(1e-3, 20)
        | {"slice": InputSlider(N_("chosen x"), 0.75, 0, 1)},
        _axes,
        _marks,
        caption=N_("Model averaging and model selection (PRML eq. 3.66 and 3.67)"),
        description=N_("The probability of each model, and the mixture of their predictions."),
        labels={
            "best_size": N_("most probable order (basis size)"),
            "its_probability": N_("its posterior probability"),
            "Occam_estimate": N_("its approximation by PRML eq. 3.72"),
            "log_Bayes_factor_over_next": N_("log Bayes factor over the second best"),
            "log_Bayes_factor_over_constant": N_("log Bayes factor over a constant"),
        },
        size=(11, 4.4),
        stacked=(6, 9),
        points=Points(editable=True, adapt=Adapt(prepare=_for_user_data)),
    )
]
