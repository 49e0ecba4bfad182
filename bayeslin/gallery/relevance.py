"""Which columns of a real table matter: one α for all weights, or one for each (PRML §7.2)."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..arrays import Array
from ..data.real import columns
from ..locale import N_, _
from ..plate import Choice, Integer, Plate, Settings, layout, marks
from ..scene import Readout

_MONTHS, _YEARS = 11, 61
_STEPS = 200
_MOST_ALPHA = 1e6  # the precision of a weight that is removed would otherwise overflow
_LEAST_GAMMA = 0.01  # a weight with a smaller γ counts as removed


@cache
def _table() -> Array:
    """One row for each year, and one column for each of the twelve months."""
    return np.column_stack(list(columns("elnino").values())[1:])


def _reestimate(Phi: Array, t: Array, separate: bool) -> tuple[Array, Array, Array, float]:
    """The posterior means and sds of the weights, the γ of each, and β."""
    gram, projected = Phi.T @ Phi, Phi.T @ t
    alphas, beta = np.ones(len(gram)), 1.0
    for _step in range(_STEPS):
        S_N = np.linalg.inv(np.diag(alphas) + beta * gram)
        m_N, gammas = beta * S_N @ projected, 1 - alphas * S_N.diagonal()
        estimate = gammas / m_N**2 if separate else np.full(len(m_N), gammas.sum() / (m_N @ m_N))
        alphas, residuals = np.minimum(estimate, _MOST_ALPHA), t - Phi @ m_N
        beta = (len(t) - gammas.sum()) / (residuals @ residuals)
    return m_N, np.sqrt(S_N.diagonal()), gammas, beta


def _axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(0.4, _MONTHS + 0.6), ylim=(-0.8, 1.6), ylabel=_("weight (°C per sd of the input)"))
    ax.set(xticks=range(1, _MONTHS + 1), xlabel=_("month (1 is January)"))
    marks.line(ax, ax.get_xlim(), [0, 0], s.ink, "guide")
    layout.legend(
        figure, s.ink, {_("posterior mean"): "data", _("95% credible interval"): "estimate"}
    )
    return ax


def _marks(ax: Axes, s: Settings) -> Readout:
    X, t = _table()[: s.years, : s.last_month], _table()[: s.years, -1]
    Phi = (X - X.mean(axis=0)) / X.std(axis=0)
    mean, sd, gammas, beta = _reestimate(Phi, t - t.mean(), s.prior == "separate")
    months, low, high = np.arange(1, s.last_month + 1), mean - 1.96 * sd, mean + 1.96 * sd
    ax.set_ylim(min(-0.8, np.floor(2 * low.min()) / 2), max(1.6, np.ceil(2 * high.max()) / 2))
    for month, ends in zip(months, np.column_stack([low, high]), strict=True):
        marks.line(ax, [month, month], ends, s.ink, "estimate")
    marks.line(ax, months, mean, s.ink, "data")
    return {"inputs_kept": int(np.sum(gammas > _LEAST_GAMMA)), "noise_sd": beta**-0.5}


PLATES = [
    Plate(
        "relevance",
        {
            "last_month": Integer(N_("last month"), _MONTHS, 1, _MONTHS),
            "years": Integer(N_("years"), 40, 20, _YEARS),
            "prior": Choice(
                N_("prior"),
                "separate",
                ("separate", "common"),
                labels={"separate": N_("one α for each weight"), "common": N_("one α for all")},
            ),
        },
        _axes,
        _marks,
        caption=N_("Weights that predict December's sea temperature from earlier months"),
        description=N_("The posterior mean and the credible interval of the weight of each month."),
        labels={"inputs_kept": N_("inputs kept"), "noise_sd": N_("noise sd (°C)")},
        size=(7.4, 4.6),
    )
]
