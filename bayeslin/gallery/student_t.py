"""The Student t as an average of Gaussians whose precision has a Gamma distribution."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy import special

import bayeslin as bl

from ..locale import N_, _
from ..plate import Plate, Settings, Slider, layout, marks
from ..scene import Readout

_SHOWN = 7  # the number of Gaussians that are drawn, one for each equally probable range of β
_MOST_BETA, _MOST_T = 4, 5
_LEAST_DENSITY = 1e-6  # the bottom of the logarithmic axis


def _thin(s: Settings) -> dict[str, Any]:
    return marks.style_of(s.ink, "guide") | {"ls": "-", "lw": 0.8}


def _axes(figure: Figure, s: Settings) -> Any:
    precision, average, target = axes = layout.row(figure, 3, [1, 1.2, 1.2])
    precision.set(xlim=(0, _MOST_BETA), ylim=(0, 1), xlabel=_(r"precision $\beta$"))
    precision.set_title(_("Gamma distribution"))
    layout.fixed_ylabel(precision, _("density"), 4)
    precision.locator_params(nbins=4)
    for ax, title in (average, _("average of Gaussians")), (target, _("tails")):
        ax.set(xlim=(-_MOST_T, _MOST_T), xlabel="$t$", ylabel=_("density"), title=title)
    average.set_ylim(0, 0.75)
    target.set(yscale="log", ylim=(_LEAST_DENSITY, 1), yticks=[_LEAST_DENSITY, 1e-4, 1e-2, 1])
    target.minorticks_off()
    entries = {_("Student t"): "estimate", _(r"Gaussian, $\beta = 1$"): "rival"}
    layout.legend(
        figure, s.ink, entries | {_(r"seven values of $\beta$"): _thin(s), _("tails"): "band"}
    )
    return axes


def _marks(axes: Any, s: Settings) -> Readout:
    precision, average, target = axes
    a = s.dof / 2  # the shape; the rate is the same, so that the mean of β is 1
    chosen = special.gammaincinv(a, (np.arange(_SHOWN) + 0.5) / _SHOWN) / a
    beta = np.linspace(0.005, _MOST_BETA, 300)

    def gamma_density(beta: Any) -> Any:
        return np.exp(a * np.log(a * beta) - a * beta - special.gammaln(a)) / beta

    precision.set_ylim(0, 1 if s.dof <= 8 else 3)
    marks.line(precision, beta, gamma_density(beta), s.ink, "chosen", lw=2)
    for value in chosen:
        marks.curve(precision, [value, value], [0, gamma_density(value)], **_thin(s))

    def student_density(t: Any) -> Any:
        student = bl.StudentPredictive(np.zeros(len(t)), np.ones(len(t)), s.dof)
        return np.exp(student.log_density(t))

    t, tail = np.linspace(-_MOST_T, _MOST_T, 201), np.linspace(s.distance, _MOST_T, 40)
    for side in tail, -tail:
        marks.band(target, side, _LEAST_DENSITY, student_density(side), s.ink.band, "_tail")
    betas = np.append(chosen, 1)
    gaussians = np.sqrt(betas / (2 * np.pi)) * np.exp(-betas * t[:, None] ** 2 / 2)
    marks.curve(average, t, gaussians[:, :-1], **_thin(s))
    marks.line(target, t, gaussians[:, -1], s.ink, "rival")
    for ax in average, target:
        marks.line(ax, t, student_density(t), s.ink, "estimate")
    student_tails, gaussian_tails = special.stdtr(s.dof, -s.distance), special.ndtr(-s.distance)
    return {
        "student_tails": 2 * student_tails,
        "gaussian_tails": 2 * gaussian_tails,
        "tail_ratio": student_tails / gaussian_tails,
    }


PLATES = [
    Plate(
        "student_t",
        {
            "dof": Slider("ν", 4, 1, 100, log=True),
            "distance": Slider(N_("distance"), 2, 0, 4),
        },
        _axes,
        _marks,
        caption=N_("The Student t is an average of Gaussians (PRML eq. 2.158)"),
        description=N_(
            "The first panel shows a Gamma distribution over the precision, with seven values "
            "marked. The second shows their seven Gaussians and the Student t. The third compares "
            "the Student t with the Gaussian of precision 1, on a logarithmic axis."
        ),
        labels={
            "student_tails": N_("probability beyond ± distance, Student t"),
            "gaussian_tails": N_("the same, Gaussian"),
            "tail_ratio": N_("their ratio"),
        },
        size=(11, 4.2),
        stacked=(5.6, 9),
    )
]
