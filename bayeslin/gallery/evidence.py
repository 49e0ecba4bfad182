"""Figure 3.28: the evidence against the size of the model."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import data
from ..core.checks import Array
from ..plate import Plate, Settings, marks
from ..plate.settings import Readout
from .scene import Scene, adapt, controls, make_basis, scene


def family(s: Settings) -> list[Scene]:
    """The curve-fitting points under each size of basis, from the bias alone upward."""
    whole = scene(s, data.curve_fitting)
    return [replace(whole, basis=make_basis(s.basis, n, s.width)) for n in range(s.size + 1)]


def size_axes(ax: Axes, s: Settings) -> None:
    """An x axis with a tick for each model of `family`."""
    name = "polynomial order" if s.basis == "polynomial" else "basis functions, besides the bias"
    ax.set(xlim=(-0.5, s.size + 0.5), xticks=range(s.size + 1), xlabel=name, ylim=(0, 1))


def evidence_limits(usual: tuple[float, float], evidence: Array) -> tuple[float, float]:
    """The usual limits, widened and slid in coarse steps to keep the peak in view."""
    peak, (low, high) = evidence.max(), usual
    span = marks.zoom((0, high - low), (peak - np.median(evidence)) / 0.7)[1]
    top = high + span / 2 * np.ceil((peak + 0.04 * span - high) / (span / 2))
    return top - (span if top == high else 1.5 * span), top  # the peak may be half a span down


def _axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    size_axes(ax, s)
    marks.leave_room(ax, "log evidence")
    entries = {
        "PRML eq. 3.86": "estimate",
        r"as printed: less $\frac{1}{2}\ln 2\pi$ a weight": _printed(s),
    }
    marks.legend(figure, s.ink, entries | {"highest": "best"})
    return ax


def _printed(s: Settings) -> dict[str, Any]:
    return {"color": s.ink.blue, "ls": "--", "lw": 1.6}


def _marks(ax: Axes, s: Settings) -> Readout:
    evidence = np.array([model.log_evidence for model in family(s)])
    sizes = np.arange(len(evidence))
    printed = evidence - (sizes + 1) / 2 * np.log(2 * np.pi)
    ax.set_ylim(evidence_limits((-26, -10), evidence))
    ax.plot(sizes, printed, marker="s", ms=4, **_printed(s))
    ax.plot(sizes, evidence, marker="o", ms=5, **marks.look(s.ink, "estimate"))
    peaks = [evidence.argmax(), printed.argmax()]
    ax.plot(peaks, [evidence.max(), printed.max()], **marks.look(s.ink, "best"))
    return {"best_size": peaks[0], "log_evidence": evidence.max(), "best_as_printed": peaks[1]}


PLATES = [
    Plate(
        "3.28",
        controls(10, alpha=5e-3, basis="polynomial"),
        _axes,
        _marks,
        caption="Figure 3.28 (PRML 3.14). The evidence chooses a model",
        description="Log evidence against model size: it rises to a peak and then falls slowly.",
        adapt=adapt,
    )
]
