"""PRML 3.3 and 3.4: the contours of a penalty, and the equivalent constraint."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import scene
from ..arrays import Array
from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout


def _quarter(q: float, fraction: Array) -> Array:
    """Points of w1^q + w2^q = 1, from (1, 0) at fraction 0 to (0, 1) at 1; shape (2, N)."""
    ray = np.array([1 - fraction, fraction])
    return ray / (ray**q).sum(axis=0) ** (1 / q)


def _outline(q: float) -> Array:
    one = _quarter(q, np.sin(np.linspace(0, np.pi / 2, 61)) ** 2)
    half = np.hstack([one, one[:, ::-1] * [[-1], [1]]])
    return np.hstack([half, -half])


def _nearest(goal: Array, q: float, radius: float) -> Array:
    """The allowed point nearest to `goal`, by a grid search, which also works for q < 1."""
    size = np.abs(goal)
    if (size**q).sum() <= radius**q:
        return goal
    fraction = 0.5
    for half_width in 0.5, 2e-3, 1e-5:
        fractions = np.clip(fraction + half_width * np.linspace(-1, 1, 1001), 0, 1)
        edge = radius * _quarter(q, fractions)
        fraction = fractions[best := ((edge.T - size) ** 2).sum(axis=1).argmin()]
    return np.copysign(edge[:, best], goal) + 0.0


def _crossed(figure: Figure, s: Settings, x: tuple[float, float], y: tuple[float, float]) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=x, ylim=y, aspect="equal", xticks=[], yticks=[], xlabel="$w_1$", ylabel="$w_2$")
    for line in ax.axhline, ax.axvline:
        line(0, **marks.scaled({"color": s.ink.guide, "lw": 0.8}))
    return ax


def _contour_axes(figure: Figure, s: Settings) -> Axes:
    return _crossed(figure, s, (-1.3, 1.3), (-1.3, 1.7))


def _contour(ax: Axes, s: Settings) -> Readout:
    marks.curve(ax, *_outline(s.q), color=s.ink.truth, label="_contour")
    marks.remark(ax, f"q = {s.q:.4g}", s.ink, y=0.975)
    return {"diagonal_reach": np.linalg.norm(_quarter(s.q, np.array([0.5])))}


def _region_axes(figure: Figure, s: Settings) -> Axes:
    ax = _crossed(figure, s, (-1.7, 2.5), (-1.5, 3.9))
    ax.set(xticks=[-1, 0, 1, 2], yticks=[-1, 0, 1, 2, 3])
    allowed = {_("allowed"): "band", _("equal error"): {"color": s.ink.data, "lw": 1.3}}
    dot = {"color": s.ink.data, "ls": "", "marker": "o"}
    layout.legend(figure, s.ink, allowed | {_("least squares"): dot, _("best allowed"): "best"})
    return ax


def _region(ax: Axes, s: Settings) -> Readout:
    goal, outline = np.array([s.free_w1, s.free_w2]), s.radius * _outline(s.q)
    w, upper = _nearest(goal, s.q, s.radius), outline[:, : outline.shape[1] // 2]
    marks.band(ax, upper[0], -upper[1], upper[1], s.ink.band)
    marks.curve(ax, *outline, color=s.ink.estimate, label="_boundary")
    for radius in np.linalg.norm(goal - w) * np.array([0.35, 0.67, 1]):
        circle = goal[:, None] + radius * _outline(2)
        marks.curve(ax, *circle, color=s.ink.data, lw=1.3, label="_error")
    dot = marks.curve(ax, *goal, color=s.ink.data, marker="o", label="_least_squares")
    marks.draggable(dot, x="free_w1", y="free_w2")
    marks.curve(ax, *w, **marks.style_of(s.ink, "best"))
    marks.remark(ax, f"q = {s.q:.4g}", s.ink)
    return {"w1": w[0], "w2": w[1], "zero_weights": (w == 0).sum()}


PLATES = [
    Plate(
        "penalty",
        {"q": Slider("q", 0.5, 0.3, 6, log=True)},
        _contour_axes,
        _contour,
        caption=scene.citing("3.3", N_("All weights on this contour have the same penalty")),
        description=N_(
            "A closed contour. It bends inward for q below 1, is a diamond for q = 1, and "
            "is a circle for q = 2."
        ),
        labels={"diagonal_reach": N_("radius along the diagonal")},
        size=(5, 5),
    ),
    Plate(
        "constraint",
        {
            "q": Slider("q", 1, 0.3, 6, log=True),
            "radius": Slider(N_("radius"), 1, 0.1, 1.5),
            "free_w1": Slider(N_("least-squares w₁"), 0.67, -1.5, 2.3, folded=True),
            "free_w2": Slider(N_("least-squares w₂"), 2.2, -1.3, 3.7, folded=True),
        },
        _region_axes,
        _region,
        caption=scene.citing(
            "3.4", N_("The weights with the smallest error in the allowed region")
        ),
        description=N_("Circles of equal error grow until they touch the allowed region."),
        size=(6, 6),
    ),
]
