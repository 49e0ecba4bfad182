"""A weight that drifts over time: the Kalman filter for the level of the Nile."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..arrays import Array
from ..data.real import columns
from ..locale import N_, _
from ..plate import Integer, Plate, Settings, Slider, layout, marks
from ..scene import Readout

_PRIOR_MEAN, _PRIOR_SD = 1000.0, 300.0  # of the level in the year before the first measurement


@cache
def _nile() -> tuple[Array, Array]:
    year, flow = columns("nile").values()
    return year.astype(float), flow


def _axes(figure: Figure, s: Settings) -> Any:
    level, gain = axes = figure.subplots(2, height_ratios=[2.2, 1], sharex=True)
    level.set(xlim=(1868, 1973), ylim=(400, 1500), ylabel=_("flow ($10^8$ m$^3$)"))
    gain.set(ylim=(0, 1.05), yticks=[0, 0.5, 1], xlabel=_("year"), ylabel=_("gain"))
    level.locator_params(nbins=5)
    entries = {
        _("flow"): "data",
        _("mean level"): "estimate",
        _("level ±2 sd"): "band",
        _("gain"): "rival",
    }
    layout.legend(figure, s.ink, entries)
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    year, flow = (values[: s.steps] for values in _nile())
    m, S, history = _PRIOR_MEAN, _PRIOR_SD**2, []
    for t in flow:
        S += s.drift_sd**2
        error, variance = t - m, S + s.noise_sd**2
        g = S / variance
        m, S = m + g * error, (1 - g) * S
        history.append((m, np.sqrt(S), g, error, variance))
    means, sds, gains, errors, variances = np.transpose(history)

    marks.band(axes[0], year, means - 2 * sds, means + 2 * sds, s.ink.band)
    marks.line(axes[0], year, means, s.ink, "estimate", marker="o", ms=5, markevery=[-1])
    marks.points(axes[0], year, flow, s.ink)
    marks.line(axes[1], year, gains, s.ink, "rival", marker="o", ms=5, markevery=[-1])
    return {
        "gain": gains[-1],
        "level_sd": sds[-1],
        "forecast_rms_error": np.sqrt(np.mean(errors**2)),
        "log_evidence": -0.5 * np.sum(np.log(2 * np.pi * variances) + errors**2 / variances),
    }


PLATES = [
    Plate(
        "kalman",
        {
            "drift_sd": Slider(N_("drift sd"), 40, 0, 300),
            "noise_sd": Slider(N_("noise sd"), 120, 10, 300),
            "steps": Integer(N_("years seen"), 100, 1, 100),
        },
        _axes,
        _marks,
        caption=N_("The Kalman filter for the level of the Nile at Aswan. Data: Cobb (1978)"),
        description=N_(
            "Yearly flows with the estimate of their level, above the gain of each year."
        ),
        labels={
            "gain": N_("latest gain"),
            "level_sd": N_("latest sd of the level"),
            "forecast_rms_error": N_("rms error of the one-year forecasts"),
        },
        size=(9, 5.4),
        stacked=(6, 6.2),
    )
]
