"""A forecast from a trend and a cycle, checked against the points after a cut-off."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import terms
from ..locale import N_, Message, _
from ..model.dates import YEAR
from ..model.fit import fit_plug_in
from ..model.remarks import plug_in_remark
from ..plate import Integer, Plate, Settings, Slider, layout, marks
from ..plate.controls import Control
from ..scene import Points, Readout, axis_labels, panels, split
from ..scene.user_data import UserData, bundled

_Cycle = tuple[float | None, int]  # a period in days, and how many harmonics it has


def _axes(figure: Figure, s: Settings) -> Any:
    (top, bottom), series = figure.subplots(2, height_ratios=[1.4, 1]), s.data or bundled("co2")
    for ax in top, bottom:
        panels.data_axes(ax, series, -0.02, 1.02)
    top.set(xlabel="", xticklabels=[])
    reach = 0.08 * np.ptp(series.t_limits)
    bottom.set_ylim(-reach, reach)
    unit = _unit(top, series.names[1] or "")
    layout.fixed_ylabel(bottom, _("error ({unit})", unit=unit) if unit else _("error"), 3)
    dot = {"ls": "", "marker": "o", "ms": 4}
    entries: dict[str, Any] = {_("training data"): dot | {"color": s.ink.data}}
    entries[_("held out")] = dot | {"color": s.ink.truth}
    entries |= {_("prediction"): "estimate", _("95% band"): "band", _("cut-off"): "chosen"}
    layout.legend(figure, s.ink, entries)
    return top, bottom


def _unit(ax: Axes, name: str) -> str:
    """The unit that ends a column's name, as in "CO₂ (ppm)", if the axis has room to show it.

    It is read from the name as it was given, and never from a translation.
    """
    found = re.search(r" \(([^()$]{1,8})\)$", axis_labels.fitted(ax.yaxis, name))
    if found and isinstance(name, Message):  # a bundled set's unit may be a word
        return name.values.get("unit") or found[1]
    return found[1] if found else ""


def _marks(axes: Any, s: Settings) -> Readout:
    (top, bottom), series = axes, s.data or bundled("co2")
    x, t, seen = series.x, series.t, series.x < s.cutoff
    period = s.period / YEAR if series.columns[0].dated else s.period
    basis = terms.polynomial(s.degree) + terms.periodic(period, s.harmonics)
    model = fit_plug_in(x[seen], t[seen], basis)

    cycles = np.ptp(x) / period * bool(s.harmonics)
    grid = marks.x_grid(top, int(np.clip(cycles * (12 + 2 * s.harmonics), 200, 2000)))
    fit, errors = model.predict(grid), t - model.predict(x).mean
    low, high = fit.interval(0.95)
    step = slice(None, None, len(grid) // 200)  # the band's width changes slowly
    marks.band(top, grid, low, high, s.ink.band)
    marks.band(bottom, grid[step], (low - fit.mean)[step], (high - fit.mean)[step], s.ink.band)
    reach = marks.zoom((0, bottom.get_ylim()[1]), np.quantile(np.abs(errors), 0.98))[1]
    bottom.set_ylim(-reach, reach)
    dot: Any = {"ls": "", "marker": "o", "ms": np.clip(90 / np.sqrt(len(x)), 1.5, 5), "mew": 0}
    for ax, y in (top, t), (bottom, errors):
        marks.curve(ax, x[seen], y[seen], color=s.ink.data, label="_fitted", **dot)
        marks.curve(ax, x[~seen], y[~seen], color=s.ink.truth, label="_held_out", **dot)
        panels.handle(ax, s, s.cutoff, "cutoff")
    marks.line(top, grid, fit.mean, s.ink, "estimate", lw=0.7 if cycles > 20 else 2, label="_mean")
    score = model.score(x[~seen], t[~seen])
    return {
        "log_evidence": model.log_evidence,
        "noise_sd": model.noise_sd,
        "held_out_rmse": score.rmse,
        "held_out_coverage": score.coverage,
        "note": plug_in_remark(model.kind),
    }


def _controls(
    series: UserData, start: float | None = None, cycle: _Cycle | None = None
) -> dict[str, Control]:
    cutoff = split.slider(N_("cut-off"), series, 0.8)
    cutoff, dated = replace(cutoff, default=start or cutoff.default), series.columns[0].dated
    span = float(np.ptp(series.x)) * (YEAR if dated else 1)
    period, harmonics = cycle or (_cycle(series, cutoff.default, span) if dated else (None, 0))
    return {
        "degree": Integer(N_("trend degree"), 2, 0, 6),
        "harmonics": Integer(N_("harmonics"), harmonics, 0, 6),
        "cutoff": cutoff,
        "period": Slider(
            N_("period (days)") if dated else N_("period"), period or span / 10, span / 1e5,
            2 * span, log=True, folded=bool(period),
        ),
    }  # fmt: skip


def _cycle(series: UserData, cutoff: float, span: float) -> _Cycle:
    """A day, a week, a year or none, by the evidence; with no more harmonics than can be seen."""
    step, seen = np.median(np.diff(np.unique(series.x))) * YEAR, series.x < cutoff
    options: list[_Cycle] = [(None, 0)]
    for days in 1, 7, 365.25:
        if max(2.5 * step, span / 1e4) <= days <= span / 2:
            options.append((days, min(3, int(days / step / 2.2))))

    def evidence(option: _Cycle) -> float:
        basis = terms.polynomial(2) + terms.periodic((option[0] or 1) / YEAR, option[1])
        return fit_plug_in(series.x[seen], series.t[seen], basis).log_evidence

    return max(options, key=evidence)


_CAPTION = N_("A forecast from a trend and a cycle")


def _plate() -> Plate:
    return Plate(
        "forecast",
        _controls(bundled("co2"), 1995, (365.25, 3)),  # the cycle that a search would find
        _axes,
        _marks,
        caption=N_("{caption}. Data: Keeling and Whorf, Mauna Loa", caption=_CAPTION),
        description=N_(
            "A series fitted up to a cut-off, above the error of each point and the band."
        ),
        labels={
            "held_out_rmse": N_("held-out rms error"),
            "held_out_coverage": N_("held-out coverage"),
        },
        size=(10, 5.8),
        stacked=(6, 5.6),
        points=Points(adapt=partial(split.adapt, _controls, _CAPTION)),
    )


PLATES = [_plate]
