"""PRML 3.7: a straight line learned one point at a time."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from .. import data, scene, terms
from ..locale import N_, _, paragraph, shown
from ..model.fit import fit_plug_in
from ..model.model import Model
from ..plate import Plate, Settings, layout, marks
from ..scene import Adapt, Cited, Points, Readout, panels

# This marker lies on an image, so its colors do not follow the palette.
_TRUTH: Any = {"ls": "", "marker": "P", "mfc": "white", "mec": "black", "ms": 10, "mew": 0.6}
_TITLES = (N_("likelihood"), N_("posterior"), N_("samples"))


def _model(s: Settings) -> Model:
    """A user's x is mapped to [-1, 1], so w1 is the rise over half of its range."""
    x, t = scene.points(s, data.line)
    return scene.model_of(s, x, t, terms.polynomial(1), -1)


def _weight_limit(s: Settings) -> float:
    """The limit of the weights' axes. For skewed inputs, both weights can be large."""
    if not s.data:
        return 1
    line = fit_plug_in(s.data.x, s.data.t, terms.polynomial(1))
    return max(2 * scene.amplitude(s.data.t), 1.4 * np.abs(line.weights.mean).max())


def _row_axes(row: Any, s: Settings) -> None:
    reach = _weight_limit(s)
    for ax in row[:2]:
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="$w_0$", ylabel="$w_1$")
        if scene.shows_truth(s):
            marks.curve(ax, -0.3, 0.5, label="_true_weights", **_TRUTH)
    for ax in row:  # the weights' panels are square, so that an isotropic prior looks round
        ax.set_box_aspect(1)
        ax.locator_params(nbins=2)
    if s.data:
        panels.curve_axes(row[2], s)
        row[2].locator_params(nbins=3)
    else:
        row[2].set(xlim=(-1, 1), ylim=(-1, 1), xlabel="$x$", ylabel="$t$")


def _draw(row: Any, s: Settings, model: Model) -> None:
    # The image is scaled to its brightest cell, which is the peak only if the peak is in it.
    usual = row[0].get_xlim()[1]
    if (reach := marks.zoom((0, usual), np.abs(model.weights.mean))[1]) > usual:
        for ax in row[:2]:
            ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    side = marks.cell_centers(row[0].get_xlim(), 96)
    w = np.stack(np.meshgrid(side, side), axis=-1)
    if len(model.x):
        scaled_error = model.beta / 2 * (model.centered_t[-1] - w @ model.Phi[-1]) ** 2
        marks.image(row[0], np.exp(-scaled_error))
    else:
        row[0].text(0.5, 0.15, _("no data"), ha="center", size="small", transform=row[0].transAxes)
        marks.remark(row[1], _("prior"), s.ink, y=0.975)
    density = model.weights.log_density(w)
    marks.image(row[1], np.exp(density - density.max()))
    x = np.array(row[2].get_xlim())
    lines = model.sample(x, 6, rng=s.seed + 3).T  # seed 0 gives untypical lines
    marks.line(row[2], x, lines, s.ink, "sample", lw=1.4)
    panels.points(row[2], s, model)
    marks.remark(row[2], f"N = {len(model.x)}", s.ink, y=0.975)


def _axes(figure: Figure, s: Settings) -> Any:
    narrow = layout.is_narrow(figure)
    row = list(figure.subplot_mosaic("ab;cc").values()) if narrow else layout.row(figure, 3)
    _row_axes(row, s)
    if narrow:
        row[2].set_box_aspect(None)
    for ax, title in zip(row, _TITLES, strict=True):
        ax.set_title(shown(title))
    truth = {_("true weights"): _TRUTH} if scene.shows_truth(s) else {}
    layout.legend(figure, s.ink, {**truth, _("data"): "data", _("sampled line"): "sample"})
    return row


def _marks(row: Any, s: Settings) -> Readout:
    _draw(row, s, model := _model(s))
    mean, sd = model.weights.mean, np.sqrt(np.diag(model.weights.covariance))
    readout = {"w0": mean[0], "w0_sd": sd[0], "w1": mean[1], "w1_sd": sd[1]}
    if not s.data:
        return readout
    dated, half = s.data.columns[0].dated, model.features.scalers[0].span / 2
    line = {"intercept": model.predict(1970 * dated).mean[0], "slope": mean[1] / half}
    note = N_(
        "w₀ is the height of the line at the middle of the range of x, minus the mean target. "
        "w₁ is its rise over half of that range."
    )
    notes = [note, N_("The slope is per year, and the intercept is at 1970.")] if dated else [note]
    return readout | line | {"note": paragraph(*notes)}


PLATES = [
    Plate(
        "sequential",
        {"N": scene.count(2), **scene.precisions(2, 25), **scene.noise_controls(0.2)}
        | scene.truth_control(N_("true weights")),
        _axes,
        _marks,
        caption=Cited(
            "Sequential learning (PRML 3.7). The likelihood is that of the newest point",
            caption=N_("Sequential learning. The likelihood is that of the newest point"),
        ),
        description=N_(
            "The likelihood of the newest point, the posterior over the two weights of a "
            "line, and six lines sampled from that posterior."
        ),
        labels={
            "w0_sd": N_("sd of w₀"),
            "w1_sd": N_("sd of w₁"),
            "intercept": N_("intercept"),
            "slope": N_("slope"),
        },
        size=(10, 4.1),
        stacked=(6, 7),
        points=Points(editable=True, adapt=Adapt(model=_model, keeps_seed=True)),
    )
]
