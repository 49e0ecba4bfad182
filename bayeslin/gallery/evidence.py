"""Figure 3.28: the log evidence against the size of the basis."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import scene
from ..locale import N_, _
from ..model.precisions import tuned
from ..plate import Choice, Plate, Settings, layout, marks
from ..scene import Adapt, Points, Readout, families, panels

_CURVES = Choice(
    N_("curves"),
    "both",
    ("both", "solid", "dashed"),
    labels={"both": N_("both"), "solid": N_("solid only"), "dashed": N_("dashed only")},
    folded=True,
)


def _shown(s: Settings) -> tuple[str, ...]:
    return ("solid", "dashed") if s.curves == "both" else (s.curves,)


def _dashed_style(s: Settings) -> dict[str, Any]:
    return {"color": s.ink.data, "ls": "--", "lw": 1.6}


def _axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    families.size_axes(ax, s)
    layout.fixed_ylabel(ax, _("log evidence"))
    names = {
        "solid": _("PRML eq. 3.86") if s.curves == "both" else _("log evidence (PRML eq. 3.86)"),
        "dashed": _(r"as printed: minus $\frac{1}{2}\ln 2\pi$ per weight"),
    }
    if s.data:
        names = {"solid": _("best α and β for each model"), "dashed": _("α and β of the sliders")}
    styles = {"solid": "estimate", "dashed": _dashed_style(s)}
    entries = {names[curve]: styles[curve] for curve in _shown(s)}
    layout.legend(figure, s.ink, entries | {_("highest"): "best"})
    return ax


def _marks(ax: Axes, s: Settings) -> Readout:
    models, shown = families.models(s), _shown(s)
    sizes = np.arange(len(models))
    at_sliders = np.array([model.log_evidence for model in models])
    if s.data:  # the sliders start at the best α and β of one model, which would favor that model
        curves = {"dashed": at_sliders}
        if "solid" in shown:
            curves["solid"] = np.array([tuned(model).log_evidence for model in models])
    else:
        curves = {"solid": at_sliders, "dashed": at_sliders - (sizes + 1) / 2 * np.log(2 * np.pi)}
    best = {curve: families.best(curves[curve]) for curve in shown}
    ax.set_ylim(panels.evidence_limits((-26, -10), curves[shown[0]]))

    readout: dict[str, Any] = {}
    if "solid" in shown:
        readout |= {"best_size": best["solid"], "log_evidence": curves["solid"].max()}
    if "dashed" in shown:
        readout["best_at_sliders" if s.data else "best_as_printed"] = best["dashed"]
        style = _dashed_style(s) | {"marker": "s", "ms": 4, "label": "_dashed"}
        marks.curve(ax, sizes, curves["dashed"], **style)
    if "solid" in shown:
        marks.line(ax, sizes, curves["solid"], s.ink, "estimate", marker="o", ms=5)
    marks.line(ax, list(best.values()), [curves[curve].max() for curve in shown], s.ink, "best")
    if s.data and "solid" in shown:
        readout["note"] = N_("On the solid curve, each model uses its own best α and β.")
    return readout


PLATES = [
    Plate(
        "3.28",
        scene.controls(10, alpha=5e-3, basis="polynomial", truth=False) | {"curves": _CURVES},
        _axes,
        _marks,
        caption=scene.numbered("3.28", "3.14", N_("The log evidence of larger and larger models")),
        description=N_(
            "As the model grows, the log evidence rises to a peak and then falls slowly."
        ),
        labels={
            "best_size": N_("best order"),
            "best_as_printed": N_("best order as printed"),
            "best_at_sliders": N_("best order at the sliders' α and β"),
        },
        points=Points(adapt=Adapt()),
    )
]
