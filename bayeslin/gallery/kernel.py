"""Figures 3.23 to 3.25: the equivalent kernel."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import ConnectionPatch

import bayeslin as bl

from .. import scene
from ..arrays import Array
from ..locale import N_, _, shown
from ..model.model import Model
from ..plate import Plate, Settings, layout, marks
from ..plate.controls import Control
from ..scene import Adapt, Points, Readout, axis_labels
from ..scene.sliders import InputSlider

_K = r"$k(x, x\prime)$"
_TITLES = {
    "gaussian": N_("Gaussian basis"),
    "polynomial": N_("polynomial basis"),
    "sigmoid": N_("sigmoid basis"),
}
_LABELS = {"kernel_at_slice": "k(x, x)", "kernel_sum": N_("sum of the influences")}
_SLICES = ("slice_top", "slice", "slice_bottom")


def _model(s: Settings) -> Model:
    """The basis spans [-1, 1], as in PRML 3.1. The kernel does not depend on t."""
    x, t = scene.points(s) if s.data else (np.linspace(-1, 1, s.N), np.zeros(s.N))
    return scene.model_of(s, x, t, scene.term(s.basis, s.size, s.width, symmetric=True), -1)


def _kernel(model: Model, a: Any, b: Any) -> Array:
    return bl.equivalent_kernel(model.weights, model.design(a), model.design(b), beta=model.beta)


def _limits(s: Settings, usual: tuple[float, float], k: Array) -> tuple[float, float]:
    """The book's limits are for N = 200, and the kernel's height is proportional to 1 / N."""
    scale = 200 / len(s.data.x) if s.data else 1
    low, high = usual[0] * scale, usual[1] * scale
    factor = max(k.max() / high, k.min() / low, 1)
    step = marks.zoom((0, 1), factor * 0.98)[1]  # a peak may just touch the frame
    return low * step, high * step


def _readout(model: Model, at: float) -> Readout:
    return {
        "kernel_at_slice": _kernel(model, [at], [at])[0, 0],
        "kernel_sum": _kernel(model, [at], model.x).sum(),
        "gamma": model.gamma,
    }


def _slice_axes(ax: Axes, s: Settings) -> None:
    ax.set(xlim=scene.ends(s, -1), ylim=(0, 1))
    ax.locator_params(nbins=4)
    axis_labels.ticks(ax.xaxis, s.data)
    ax.axhline(0, **marks.scaled(marks.style_of(s.ink, "guide")))


def _slice(ax: Axes, s: Settings, x: Array, k: Array, name: str) -> None:
    marks.curve(ax, x, k, color=s.ink.data, label="_kernel")
    cross = {"marker": "x", "color": s.ink.estimate, "ms": 10, "mew": 2.2, "clip_on": False}
    marks.draggable(marks.curve(ax, [getattr(s, name)], [0], label="_slice", **cross), x=name)


def _single_axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    _slice_axes(ax, s)
    axis_labels.inputs(ax.xaxis, s.data, prime=True)
    layout.fixed_ylabel(ax, _K, 5)
    ax.set_title(shown(_TITLES[s.basis]))
    cross = {"color": s.ink.estimate, "ls": "", "marker": "x", "ms": 9, "mew": 2}
    entries = {
        _(r"influence of a target at $x\prime$"): {"color": s.ink.data},
        _("input $x$"): cross,
    }
    layout.legend(figure, s.ink, entries)
    return ax


def _single(ax: Axes, s: Settings) -> Readout:
    model = _model(s)
    x = scene.grid(model, 0, 1, 201)
    k = _kernel(model, [s.slice], x)[0]
    ax.set_ylim(_limits(s, (-0.015, 0.055), k))
    _slice(ax, s, x, k, "slice")
    return _readout(model, s.slice)


def _image_axes(figure: Figure, s: Settings) -> dict[str, Axes]:
    mosaic: Any = [[name, "image", "key"] for name in _SLICES]
    ratios: Any = {"width_ratios": [1, 1.08, 0.045]}
    if layout.is_narrow(figure):
        mosaic = [["image", "key"], *([name, "."] for name in _SLICES)]
        ratios = {"width_ratios": [1, 0.045], "height_ratios": [4, 1, 1, 1]}
    axes = figure.subplot_mosaic(mosaic, **ratios)
    for name in _SLICES:
        _slice_axes(axes[name], s)
        axes[name].tick_params(labelbottom=name == "slice_bottom")
        layout.fixed_ylabel(axes[name], _K, 5.3)
        axes[name].locator_params(nbins=2)
    axes["image"].set(xlim=scene.ends(s, -1), ylim=scene.ends(s, -1), box_aspect=1)
    axes["image"].locator_params(nbins=2)
    for name in "slice_bottom", "image":
        axis_labels.inputs(axes[name].xaxis, s.data, prime=True)
    axis_labels.inputs(axes["image"].yaxis, s.data)
    if not layout.is_narrow(figure):
        axes["image"].yaxis.set(ticks_position="right", label_position="right")
    marks.color_bar(axes["key"], 0, 1, "")
    layout.fixed_ylabel(axes["key"], _K, 5.3)
    return axes


def _image(axes: dict[str, Axes], s: Settings) -> Readout:
    model, square = _model(s), axes["image"]
    x, cells = scene.grid(model, 0, 1, 201), marks.cell_centers(scene.ends(s, -1), 96)
    slices = _kernel(model, [getattr(s, name) for name in _SLICES], x)
    limits = _limits(s, (-0.025, 0.075), slices)
    marks.image(square, _kernel(model, cells, cells), *limits)
    axes["key"].set_ylim(limits)
    for name, k in zip(_SLICES, slices, strict=True):
        at = getattr(s, name)
        axes[name].set_ylim(limits)
        _slice(axes[name], s, x, k, name)
        look: Any = {"color": s.ink.overlay, "lw": 1, "label": "_slice"}
        marks.draggable(marks.curve(square, scene.ends(s, -1), [at, at], **look), y=name)
        if str(square.yaxis.get_label_position()) == "right":  # the slices are beside it
            link = (1, 0.5), (x[0], at), axes[name].transAxes, square.transData
            style: Any = marks.scaled({"lw": 1, "color": s.ink.guide})
            square.add_artist(ConnectionPatch(*link, clip_on=False, in_layout=False, **style))
    return _readout(model, s.slice)


def _controls(basis: str, width: float) -> dict[str, Control]:
    return {
        "N": scene.count(200, most=400),
        **scene.precisions(0.01, 10),
        **scene.basis_controls(basis, 11, width),
        "slice": InputSlider(N_("input x"), 0, -1, 1),
    }


PLATES = [
    Plate(
        "3.23",
        _controls("gaussian", 0.2)
        | {
            "slice_top": InputSlider(N_("x, top slice"), 0.69, -1, 1, folded=True),
            "slice_bottom": InputSlider(N_("x, bottom slice"), -0.51, -1, 1, folded=True),
        },
        _image_axes,
        _image,
        caption=scene.numbered("3.23", "3.10", N_("The equivalent kernel, with three slices")),
        description=N_("An image of the kernel, largest on the diagonal, and three of its rows."),
        labels=_LABELS,
        size=(10, 4.7),
        stacked=(6, 8.4),
        points=Points(adapt=Adapt(model=_model)),
    )
] + [
    Plate(
        name,
        _controls(basis, 0.1),
        _single_axes,
        _single,
        caption=scene.numbered(name, "3.11", N_("One slice of the equivalent kernel")),
        description=N_("The kernel peaks near the chosen input, and is negative beside the peak."),
        labels=_LABELS,
        points=Points(adapt=Adapt(model=_model)),
    )
    for name, basis in [("3.24", "polynomial"), ("3.25", "sigmoid")]
]
