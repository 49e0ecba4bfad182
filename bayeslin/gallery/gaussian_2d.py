"""A two-dimensional Gaussian, with the marginal and a conditional density of one variable."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bayeslin as bl

from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout, panels

_MEAN = np.array([2.0, 2.0])
_LIMITS = (-1.5, 5.5)


def _sample_style(s: Settings) -> dict[str, Any]:
    return {"color": s.ink.guide, "ls": "", "marker": "o", "ms": 3, "mew": 0, "alpha": 0.55}


def _axes(figure: Figure, s: Settings) -> Any:
    # The panels stay side by side on a narrow page too, because they have the same w₂ axis.
    joint, density = axes = figure.subplots(1, 2, width_ratios=[1.9, 1])
    joint.set(xlim=_LIMITS, ylim=_LIMITS, xlabel="$w_1$", ylabel="$w_2$", title=_("joint density"))
    joint.set(xticks=[0, 2, 4], yticks=[0, 2, 4])
    density.set(xlim=(0, 1.35), ylim=_LIMITS, xlabel=_("density"), title=_("density of $w_2$"))
    density.set(xticks=[0, 0.5, 1], yticks=[0, 2, 4], yticklabels=[])
    entries: dict[str, Any] = {_("samples"): _sample_style(s), _("contours"): "rival"}
    entries |= {_("known $w_1$"): "chosen", _("marginal"): "truth", _("conditional"): "estimate"}
    layout.legend(figure, s.ink, entries, columns=3)
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    joint, density = axes
    covariance = np.array([[1, s.correlation], [s.correlation, 1]])
    factor = np.linalg.cholesky(covariance)

    # The same standard normal numbers serve every frame, so that the points move smoothly.
    samples = _MEAN + np.random.RandomState(0).standard_normal((300, 2)) @ factor.T
    marks.curve(joint, *samples.T, label="_samples", **_sample_style(s))
    angle = np.linspace(0, 2 * np.pi, 121)
    for radius in 1, 2:
        ellipse = _MEAN + radius * np.column_stack([np.cos(angle), np.sin(angle)]) @ factor.T
        marks.line(joint, ellipse[:, 0], ellipse[:, 1], s.ink, "rival", label="_contour")
    panels.handle(joint, s, s.known, "known")

    # PRML eq. 2.81 and 2.82, with both variances equal to one.
    mean = _MEAN[1] + s.correlation * (s.known - _MEAN[0])
    variance = 1 - s.correlation**2
    w2 = np.linspace(*_LIMITS, 281)
    for label, role, gaussian in (
        ("_conditional", "estimate", bl.Gaussian([mean], [[variance]])),
        ("_marginal", "truth", bl.Gaussian(_MEAN[1:], covariance[1:, 1:])),
    ):
        marks.line(density, np.exp(gaussian.log_density(w2[:, None])), w2, s.ink, role, label=label)
    return {
        "marginal_sd": np.sqrt(covariance[1, 1]),
        "conditional_mean": mean,
        "conditional_sd": np.sqrt(variance),
    }


PLATES = [
    Plate(
        "gaussian_2d",
        {
            "correlation": Slider(N_("correlation"), 0.8, -0.95, 0.95),
            "known": Slider(N_("known w₁"), 3, 0, 4),
        },
        _axes,
        _marks,
        caption=N_("A two-dimensional Gaussian (PRML §2.3)"),
        description=N_(
            "Samples and elliptical contours of two variables, beside the marginal density "
            "of the second variable and its conditional density for a known value of the first."
        ),
        labels={
            "marginal_sd": N_("marginal sd of w₂"),
            "conditional_mean": N_("conditional mean"),
            "conditional_sd": N_("conditional sd"),
        },
        size=(6.4, 5.2),
    )
]
