"""The controls that many figures have, and the labels of the numbers that many read out."""

import numpy as np

from .. import data
from ..locale import N_
from ..plate import Choice, Integer, Seed, Settings, Slider
from ..plate.controls import Control, PointCount

LABELS = {
    "gamma": N_("effective parameters γ"),
    "log_evidence": N_("log evidence"),
    "best_log_evidence": N_("highest log evidence"),
    "noise_sd": N_("noise sd"),
    "w0": "w₀",
    "w1": "w₁",
    "w2": "w₂",
    "zero_weights": N_("weights equal to zero"),
}
VISIBILITY = {"shown": N_("shown"), "hidden": N_("hidden")}
_FAMILIES = {"gaussian": N_("Gaussian"), "polynomial": N_("polynomial"), "sigmoid": N_("sigmoid")}
_TRUE_CURVE = N_("true curve")
_RANGES = {"alpha": (1e-6, 1e4), "beta": (1e-2, 1e4)}


class InputSlider(Slider):
    """A position on the x axis. With a user's data, it is stretched over their range of x."""


def count(default: int, least: int = 0, most: int = data.MOST) -> PointCount:
    """The N slider."""
    return PointCount("N", default, least, most)


def precisions(alpha: float, beta: float) -> dict[str, Control]:
    """The α and β sliders."""
    return {
        "alpha": Slider("α", alpha, *_RANGES["alpha"], log=True),
        "beta": Slider("β", beta, *_RANGES["beta"], log=True),
    }


def log_range(s: Settings, name: str) -> tuple[float, float]:
    """The natural logarithms of the ends of the α or the β slider."""
    low, high = (s.data.ranges if s.data else _RANGES)[name]
    return float(np.log(low)), float(np.log(high))


def basis_controls(
    kind: str = "gaussian", size: int = 9, width: float = 0.125
) -> dict[str, Control]:
    """The family of basis functions, their number apart from the bias, and their width."""
    return {
        "basis": Choice(N_("basis"), kind, tuple(_FAMILIES), labels=_FAMILIES),
        "size": Integer(N_("basis size"), size, 1, 24, folded=True),
        "width": Slider(N_("width"), width, 0.02, 1, log=True, folded=True),
    }


def noise_controls(noise: float = 0.3) -> dict[str, Control]:
    """The true noise of the data, which the model does not know, and the random sample."""
    return {"noise": Slider(N_("true noise"), noise, 0, 1, folded=True), "seed": Seed()}


def truth_control(label: str = _TRUE_CURVE) -> dict[str, Control]:
    """A menu that hides the truth, so that a class can guess it first."""
    return {"truth": Choice(label, "shown", tuple(VISIBILITY), labels=VISIBILITY, folded=True)}


def shows_truth(s: Settings) -> bool:
    """Whether to draw the truth. A user's data have none."""
    return not s.data and s.truth == "shown"


def controls(
    N: int, alpha: float = 0.45, basis: str = "gaussian", *, truth: bool = True
) -> dict[str, Control]:
    """The usual controls, with the defaults of PRML 3.8. `truth` adds a `truth_control`."""
    usual = {"N": count(N), **precisions(alpha, 11.1), **basis_controls(basis), **noise_controls()}
    return usual | truth_control() if truth else usual
