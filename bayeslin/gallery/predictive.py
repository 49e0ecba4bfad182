"""Figures 3.15 to 3.22: the predictive band, and curves drawn from the posterior."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import scene
from ..locale import N_
from ..model.model import Model
from ..plate import Plate, Settings, marks
from ..scene import Adapt, Points, Readout, panels


def _axes(entries: dict[str, str], figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    panels.curve_axes(ax, s)
    panels.curve_legend(figure, s, entries)
    return ax


def _band(ax: Axes, s: Settings) -> Readout:
    panels.predictive(ax, s, model := scene.fitted_model(s))
    return _finish(ax, s, model)


def _samples(ax: Axes, s: Settings) -> Readout:
    panels.samples(ax, s, model := scene.fitted_model(s))
    return _finish(ax, s, model)


def _finish(ax: Axes, s: Settings, model: Model) -> Readout:
    marks.remark(ax, f"N = {len(model.x)}", s.ink, 0.985, 0.975)
    return {
        "gamma": model.gamma,
        "log_evidence": model.log_evidence,
        "narrowest_sd": model.predict(scene.grid(model, 0, 1)).std.min(),
        "noise_sd": model.beta**-0.5,
    }


_LABELS = {"narrowest_sd": N_("smallest predictive sd")}
_COUNTS = (1, 2, 4, 25)
PLATES = [
    Plate(
        f"3.{number}",
        scene.controls(N),
        partial(_axes, {N_("predictive mean"): "estimate", N_("±1 sd"): "band"}),
        _band,
        caption=scene.numbered(f"3.{number}", "3.8", N_("The predictive distribution")),
        description=N_("Data points, the predictive mean, and a band that narrows near the data."),
        labels=_LABELS,
        points=Points(editable=True, adapt=Adapt()),
    )
    for number, N in enumerate(_COUNTS, start=15)
] + [
    Plate(
        f"3.{number}",
        scene.controls(N),
        partial(_axes, {N_("curves drawn from the posterior"): "sample"}),
        _samples,
        caption=scene.numbered(f"3.{number}", "3.9", N_("Samples from the posterior")),
        description=N_(
            "Five curves from the posterior, which gather at the data and fan out between."
        ),
        labels=_LABELS,
        points=Points(editable=True, adapt=Adapt(keeps_seed=True)),
    )
    for number, N in enumerate(_COUNTS, start=19)
]
