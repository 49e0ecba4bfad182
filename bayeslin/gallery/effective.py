"""Figures 3.29 to 3.32: the effective number of parameters."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import data, scene
from ..arrays import Array
from ..core.maximize import maximize
from ..core.spectrum import spectrum
from ..locale import N_, _
from ..model import scales
from ..model.model import Model
from ..model.remarks import peak_remark
from ..model.scores import left_out
from ..plate import Plate, Settings, layout, marks
from ..plate.readout import equation
from ..scene import Adapt, Cited, Points, Readout, panels

_W_ML = np.array([3, 2.5])
_CURVATURE = np.array([0.025, 0.15625])  # of one point's squared error, along each axis
_TURN = np.linspace(0, 2 * np.pi, 181)
_CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)])


def _contour_axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(-1.6, 5.6), ylim=(-1.3, 4.1), aspect="equal")
    ax.set_xlabel(r"$\mathbf{u}_1^\mathsf{T}\mathbf{w}$")
    ax.set_ylabel(r"$\mathbf{u}_2^\mathsf{T}\mathbf{w}$")
    ax.axhline(0, color=s.ink.guide, lw=0.6)
    ax.axvline(0, color=s.ink.guide, lw=0.6)
    for i, step in enumerate(np.eye(2), 1):
        ax.arrow(*_W_ML, *step, head_width=0.09, length_includes_head=True, color=s.ink.ink, lw=0.8)
        x, y = _W_ML + 1.25 * step
        ax.text(x, y, rf"$\mathbf{{u}}_{i}$", ha="center", va="center")
    marks.curve(ax, *_W_ML, marker="s", color=s.ink.estimate, label="_least_squares")
    ax.text(3, 2.38, r"$\mathbf{w}_\mathrm{ML}$", ha="center", va="top")
    entries = {
        _("prior"): "truth",
        _("likelihood"): "estimate",
        _(r"mode as $\alpha$ varies"): "guide",
    }
    layout.legend(figure, s.ink, entries)
    return ax


def _contours(ax: Axes, s: Settings) -> Readout:
    Phi = np.diag(np.sqrt(s.N * _CURVATURE))
    problem, ratio = spectrum(Phi, Phi @ _W_ML), s.alpha / s.beta
    w_map, half_axes = problem.weights(ratio), (s.beta * s.N * _CURVATURE) ** -0.5
    path = problem.weights(s.N * np.logspace(-5, 3, 120))
    marks.curve(ax, *path.T, **marks.style_of(s.ink, "guide"))
    marks.curve(ax, *_CIRCLE / np.sqrt(s.alpha), **marks.style_of(s.ink, "truth"))
    ellipse = _W_ML[:, None] + half_axes[:, None] * _CIRCLE
    marks.curve(ax, *ellipse, **marks.style_of(s.ink, "estimate"))
    marks.curve(ax, *w_map, marker="o", color=s.ink.data, ms=8, label="_w_map")
    ax.text(w_map[0] - 0.08, w_map[1] + 0.12, r"$\mathbf{w}_\mathrm{MAP}$", ha="right", va="bottom")
    second, first = problem.determined(ratio)  # the larger eigenvalue comes first
    return {"determined_1": first, "determined_2": second, "gamma": first + second}


def _alpha_axes(ax: Axes, s: Settings) -> None:
    """The book's range of ln α suits its basis; others get the whole slider."""
    book = s.basis == "gaussian" and not s.data
    ax.set(
        xlim=(-5, 5) if book else scene.log_range(s, "alpha"), ylim=(0, 1), xlabel=r"$\ln\alpha$"
    )


def _optimum(model: Model) -> Readout:
    """The numbers at the slider, and at the best α for this β."""
    best = maximize(model.spectrum, model.beta)
    here = {
        "gamma": model.gamma,
        "log_evidence": model.log_evidence,
        "note": peak_remark(best.kind),
    }
    if best.kind != "finite":
        return here
    return here | {"best_ln_alpha": np.log(best.alpha), "best_log_evidence": best.log_evidence}


def _crossing_axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    _alpha_axes(ax, s)
    top = 20 if s.size < 18 else 30
    ax.set(ylim=(0, top), yticks=range(0, top + 1, 5), ylabel=_("number of parameters"))
    entries = {r"$\gamma$": "estimate", r"$\alpha\,\mathbf{m}_N^\mathsf{T}\mathbf{m}_N$": "rival"}
    layout.legend(figure, s.ink, entries | {_(r"best $\alpha$"): "best"})
    return ax


def _crossing(ax: Axes, s: Settings) -> Readout:
    model, ln_alpha = scene.fitted_model(s), marks.x_grid(ax, 201)
    problem, alpha, readout = model.spectrum, np.exp(ln_alpha), _optimum(model)
    marks.line(ax, ln_alpha, problem.gamma(alpha / s.beta), s.ink, "estimate")
    marks.line(ax, ln_alpha, alpha * problem.weight_squares(alpha / s.beta), s.ink, "rival")
    panels.marker(ax, s, "alpha")
    if (at := readout.get("best_ln_alpha")) is not None:
        marks.line(ax, at, problem.gamma(np.exp(at) / s.beta), s.ink, "best")
    return readout


def _test_error(s: Settings, model: Model, ratio: Array) -> Array:
    """The rms error on new points. A user's data have no true curve, so they use leave-one-out."""
    problem = model.spectrum
    if not s.data:
        x = marks.cell_centers((0, 1), 200)
        bias = problem.weights(ratio) @ model.design(x).T - data.truth(x)
        return np.sqrt(s.noise**2 + (bias**2).mean(axis=-1))
    if s.N < 2:  # nothing is left to predict from
        return np.full(len(ratio), scales.spread(s.data.t))
    errors = left_out(model.Phi, model.centered_t, problem, ratio)[0]
    return np.sqrt((errors**2).mean(axis=-1))


def _test_axes(figure: Figure, s: Settings) -> tuple[Axes, Axes]:
    ax = figure.subplots()
    _alpha_axes(ax, s)
    layout.fixed_ylabel(ax, _("log evidence"))
    twin, name = ax.twinx(), _("leave-one-out error") if s.data else _("test error")
    twin.set(xlim=ax.get_xlim(), ylim=(0, 1))
    layout.fixed_ylabel(twin, _("leave-one-out error (rms)") if s.data else _("test error (rms)"))
    entries = {_("log evidence"): "estimate", name: "rival", _("best value"): "best"}
    layout.legend(figure, s.ink, entries)
    return ax, twin


def _test(axes: tuple[Axes, Axes], s: Settings) -> Readout:
    (ax, twin), model = axes, scene.fitted_model(s)
    ln_alpha, readout = marks.x_grid(ax, 201), _optimum(model)
    evidence = model.spectrum.log_evidence(np.exp(ln_alpha), s.beta)
    errors = _test_error(s, model, np.append(np.exp(ln_alpha), s.alpha) / s.beta)
    error = errors[:-1]
    ax.set_ylim(panels.evidence_limits((-45, -10), evidence))
    twin.set_ylim(
        marks.zoom((0, scene.amplitude(s.data.t)) if s.data else (0.28, 0.6), error.min())
    )
    marks.line(ax, ln_alpha, evidence, s.ink, "estimate")
    marks.line(twin, ln_alpha, error, s.ink, "rival")
    panels.marker(ax, s, "alpha")
    if "best_ln_alpha" in readout:
        marks.line(ax, readout["best_ln_alpha"], readout["best_log_evidence"], s.ink, "best")
    if 0 < error.argmin() < len(error) - 1:
        marks.line(twin, ln_alpha[error.argmin()], error.min(), s.ink, "best")
    return {**readout, "leave_one_out_error" if s.data else "test_error": errors[-1]}


def _for_user_data(plate: Plate) -> Plate:
    if isinstance(plate.caption, Cited):
        plate = replace(plate, caption=N_("Evidence and leave-one-out error"))
    return replace(
        plate, description=N_("The evidence and the leave-one-out error against ln alpha.")
    )


def _weight_axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(0, (1.17 + s.size / 120) * (s.size + 1)), ylim=(0, 1), xlabel=r"$\gamma$")
    ax.set_xticks(range(0, s.size + 2, 1 + s.size // 8))
    ax.axhline(0, **marks.scaled(marks.style_of(s.ink, "guide")))
    layout.fixed_ylabel(ax, _("weight $w_i$, labelled by $i$"), 4 if s.data else 3)
    return ax


def _weight_paths(ax: Axes, s: Settings) -> Readout:
    model = scene.fitted_model(s)
    problem = model.spectrum
    squares = problem.s**2 if len(problem.s) else np.ones(1)
    ratio = np.geomspace(squares.max() * 1e4, squares.min() * 1e-4, 241)
    gamma, w = problem.gamma(ratio), problem.weights(ratio)
    top = marks.zoom((0, 3.8 * (scene.amplitude(s.data.t) if s.data else 1)), np.abs(w).max())[1]
    ax.set_ylim(-top, top)

    # Each label is level with its curve's end, in the first column where it touches no other.
    letter = layout.em("small") * ax.figure.dpi
    tall, wide = 2.2 * top * letter / ax.bbox.height, ax.get_xlim()[1] * letter / ax.bbox.width
    lasts: list[float] = []
    for i in np.argsort(w[-1]):
        color, dashes = s.ink.series[i % len(s.ink.series)], ("-", "--", "-.", ":")[i % 4]
        marks.curve(ax, gamma, w[:, i], color=color, ls=dashes, lw=1.6, label=f"_weight_{i}")
        column = next((k for k, last in enumerate(lasts) if w[-1, i] - last > tall), len(lasts))
        lasts[column : column + 1] = [w[-1, i]]
        x = gamma[-1] + wide * (0.3 + column * (1.1 if s.size < 10 else 1.4))
        if x + wide < ax.get_xlim()[1]:
            ax.text(x, w[-1, i], str(i), color=color, va="center", size="small", in_layout=False)
    if not s.is_default_image:
        marks.vertical(ax, model.gamma, **marks.style_of(s.ink, "chosen"))
        marks.remark(
            ax, _("vertical line: {equation}", equation=equation("α", s.alpha)), s.ink, y=0.975
        )
    return {"gamma": model.gamma, "weight_length": np.linalg.norm(model.weights.mean)}


_LABELS = {"gamma": N_("γ at the slider's α"), "best_ln_alpha": N_("best ln α")}
PLATES = [
    Plate(
        "3.29",
        {"N": scene.count(10, least=1), **scene.precisions(1, 1)},
        _contour_axes,
        _contours,
        caption=scene.numbered("3.29", "3.15", N_("The prior and the likelihood of two weights")),
        description=N_(
            "A prior circle, a likelihood ellipse, and the posterior mode between them."
        ),
        labels={
            "determined_1": N_("shrinkage factor along u₁"),
            "determined_2": N_("shrinkage factor along u₂"),
        },
        size=(6.4, 5.2),
    ),
    Plate(
        "3.30",
        scene.controls(25, truth=False),
        _crossing_axes,
        _crossing,
        caption=scene.numbered("3.30", "3.16", N_("The best α is where two curves cross")),
        description=N_("As ln alpha grows, gamma falls and crosses the rising weight penalty."),
        labels=_LABELS,
        points=Points(adapt=Adapt()),
    ),
    Plate(
        "3.31",
        scene.controls(25, truth=False),
        _test_axes,
        _test,
        caption=scene.numbered("3.31", "3.16", N_("Evidence and test error")),
        description=N_("The log evidence peaks at an alpha where the test error is nearly lowest."),
        labels=_LABELS
        | {"test_error": N_("test error"), "leave_one_out_error": N_("leave-one-out error")},
        points=Points(adapt=Adapt(prepare=_for_user_data)),
    ),
    Plate(
        "3.32",
        scene.controls(25, truth=False),
        _weight_axes,
        _weight_paths,
        caption=Cited(
            "Figure 3.32 (PRML 3.17, which has another sample). {caption}",
            caption=N_("Weights against γ"),
        ),
        description=N_("As gamma grows, the weights move from zero to their least-squares values."),
        labels={"weight_length": N_("norm of the weights")},
        points=Points(adapt=Adapt()),
    ),
]
