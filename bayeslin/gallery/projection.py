"""PRML 3.2: least squares as a projection, for three points and two basis functions."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

import bayeslin as bl

from .. import scene
from ..arrays import Array
from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout

_PHI = np.array([[1.6, 0.3], [0.0, 1.5], [0.0, 0.0]])
_VIEW = np.array([[1, 0.55, 0], [0, 0.4, 1]])  # from three dimensions to the page


def _arrow(ax: Axes, tip: Array, color: str, name: str, offset: tuple[float, float]) -> None:
    end = _VIEW @ tip
    along = end / (np.linalg.norm(end) or 1)
    barbs = end - 0.16 * along + 0.06 * np.outer([1, -1], [-along[1], along[0]])
    marks.curve(ax, *np.c_[[0, 0], end, barbs[0], end, barbs[1]], color=color, label="_arrow")
    x, y = end + offset
    ax.text(x, y, name, color=color, ha="center", va="center", clip_on=True)


def _axes(figure: Figure, s: Settings) -> Axes:
    ax = figure.subplots()
    ax.set(xlim=(-1.2, 5.2), ylim=(-0.7, 3.1), aspect="equal")
    ax.set_axis_off()
    corners = _VIEW[:, :2] @ np.transpose([[-0.7, -0.8], [3.3, -0.8], [3.3, 3], [-0.7, 3]])
    ax.fill(*corners, facecolor=s.ink.band, edgecolor=s.ink.estimate, **marks.scaled({"lw": 1.2}))
    ax.text(4.3, 0.97, r"$\mathcal{S}$", ha="center", va="center")
    _arrow(ax, _PHI[:, 0], s.ink.estimate, r"$\mathbf{c}_1$", (0.25, -0.08))
    _arrow(ax, _PHI[:, 1], s.ink.estimate, r"$\mathbf{c}_2$", (0.22, 0.17))
    corner = np.array([-1.1, 2.3])  # the three axes are drawn apart, where no arrow can cover them
    for n, direction in enumerate(_VIEW.T, 1):
        ax.plot(*np.c_[corner, corner + 0.5 * direction], color=s.ink.guide)
        x, y = corner + (0.5 + 0.16 / np.linalg.norm(direction)) * direction
        ax.text(x, y, f"$t_{n}$", ha="center", va="center")
    entries = {_("targets"): {"color": s.ink.truth}, _("fitted values"): {"color": s.ink.data}}
    layout.legend(
        figure, s.ink, entries | {_("residual"): {"color": s.ink.ink, "ls": "--", "lw": 1.2}}
    )
    return ax


def _marks(ax: Axes, s: Settings) -> Readout:
    t = np.array([s.t1, s.t2, s.t3])
    w = bl.least_squares(_PHI, t)
    y = _PHI @ w
    marks.curve(ax, *_VIEW @ np.c_[y, t], color=s.ink.ink, ls="--", lw=1.2, label="_residual")
    up, back = (0.2 * v / (np.linalg.norm(v) or 1) for v in (t - y, -y))
    corner = _VIEW @ np.transpose([y + up, y + up + back, y + back])
    marks.curve(ax, *corner, color=s.ink.ink, lw=0.8, label="_right_angle")
    _arrow(ax, y, s.ink.data, r"$\mathbf{y}$", (0.2, -0.05))
    _arrow(ax, t, s.ink.truth, r"$\mathbf{t}$", (0.22, 0.1))
    depth = Affine2D().translate(*_VIEW[:, 1] * s.t2) + ax.transData
    tip = marks.curve(ax, s.t1, s.t3, marker="o", ms=5, color=s.ink.truth, transform=depth)
    tip.set_label("_tip")
    marks.draggable(tip, x="t1", y="t3")
    first, second = (_PHI.T @ (t - y)).round(12) + 0.0  # rounding differs between machines
    return {
        "w1": w[0],
        "w2": w[1],
        "residual_length": np.linalg.norm(t - y),
        "residual_dot_phi1": first,
        "residual_dot_phi2": second,
    }


PLATES = [
    Plate(
        "projection",
        {
            "t1": Slider("t₁", 2.3, -0.5, 3),
            "t2": Slider("t₂", 1.2, -0.5, 2.5),
            "t3": Slider("t₃", 1.9, -0.4, 2),
        },
        _axes,
        _marks,
        caption=scene.citing("3.2", N_("Least squares is a projection")),
        description=N_("The vector of targets above a plane, and its projection onto the plane."),
        labels={
            "residual_length": N_("length of the residual"),
            "residual_dot_phi1": N_("inner product of the residual with c₁"),
            "residual_dot_phi2": N_("inner product of the residual with c₂"),
        },
    )
]
