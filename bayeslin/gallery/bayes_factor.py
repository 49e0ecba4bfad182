"""The log Bayes factors of many data sets. Their mean favors the true model, but some do not."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bayeslin as bl

from .. import data, scene
from ..locale import N_, _, ngettext
from ..plate import Integer, Plate, Seed, Settings, layout, marks
from ..scene import Readout

_SETS = 2000


def _axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(0, 1), ylim=(0, 1.25), yticks=[], ylabel=_("number of data sets"))
    layout.fixed_xlabel(ax, _("log Bayes factor for the true model"))
    rival = {"color": s.ink.data, "lw": 7}
    entries = {_("wrong model favored"): rival, _("true model favored"): "band"}
    layout.legend(figure, s.ink, entries | {_("KL divergence"): "estimate"})
    return ax


def _marks(ax: Axes, s: Settings) -> Readout:
    x = data.sine(s.N)[0]
    true, rival = (
        bl.prior_predictive(scene.make_basis(s.basis, size, s.width)(x), alpha=s.alpha, beta=s.beta)
        for size in (s.true_size, s.rival_size)
    )
    t = true.sample(_SETS, rng=s.seed)
    factors, kl = true.log_density(t) - rival.log_density(t), bl.kl_divergence(true, rival)

    # The long tail is what makes the mean positive, so it stays in the frame.
    low, high = marks.zoom((-3, 3), [0, np.quantile(factors, 0.01)])[0], 9.0
    high *= 2 ** np.ceil(np.log2(max(np.quantile(factors, 0.99) / high, 1)))
    low = min(low, -high / 24)  # room for a whole bar of negative values
    ax.set_xlim(low, high)
    step = (high - low) / 80  # zero is an edge, so no bar has values of both signs
    edges = step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)
    counts = np.histogram(factors, edges)[0]
    outline, heights = np.repeat(edges, 2)[1:-1], np.repeat(counts / counts.max(), 2)
    wrong = np.repeat(edges[:-1] < 0, 2)
    marks.band(ax, outline, 0, heights * ~wrong, s.ink.band, "_favor_truth")
    marks.band(ax, outline, 0, heights * wrong, s.ink.data, "_favor_rival")
    marks.curve(ax, outline, heights, color=s.ink.guide, lw=0.7, label="_histogram")
    marks.vertical(ax, kl, **marks.style_of(s.ink, "estimate"))
    lines = [_("{share:.0%} favor the wrong model", share=(factors < 0).mean())]
    lines.append(_("mean of the simulation: {mean:.1f}", mean=factors.mean()))
    if beyond := int(((factors < low) | (factors > high)).sum()):
        lines.append(
            ngettext("{count} set is off the plot", "{count} sets are off the plot", beyond)
        )
    marks.remark(ax, "\n".join(lines), s.ink, 0.985, 0.975)
    return {
        "KL": kl,
        "mean": factors.mean(),
        "standard_error": factors.std() / np.sqrt(_SETS),
        "share_wrong": (factors < 0).mean(),
    }


_BASIS = scene.basis_controls("polynomial")
PLATES = [
    Plate(
        "bayes_factor",
        {
            "N": scene.count(10, least=1),
            **scene.precisions(0.5, 11.1),
            "true_size": Integer(N_("true model's order"), 3, 0, 9),
            "rival_size": Integer(N_("wrong model's order"), 1, 0, 9),
            "basis": _BASIS["basis"],
            "width": _BASIS["width"],
            "seed": Seed(),
        },
        _axes,
        _marks,
        caption=N_(
            "Log Bayes factors of {count:,} data sets from the true model (PRML eq. 3.73)",
            count=_SETS,
        ),
        description=N_(
            "A histogram of log Bayes factors. Some are negative, but their mean is not."
        ),
        labels={
            "KL": N_("KL divergence"),
            "mean": N_("mean log Bayes factor"),
            "standard_error": N_("standard error of that mean"),
            "share_wrong": N_("fraction that favor the wrong model"),
        },
    )
]
