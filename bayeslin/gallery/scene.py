"""The regression problem that a plate's settings describe, and the controls that set it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import bayeslin as bl

from .. import data
from ..core.basis import Basis
from ..core.checks import Array
from ..core.predictive import Predictive
from ..core.spectrum import Spectrum, spectrum
from ..plate import Choice, Integer, Plate, Seed, Settings, Slider
from ..plate.controls import Control
from ..plate.edits import apply_edits
from ..plate.resolve import resolve
from .own_data import Units, own_data

Source = Callable[..., tuple[Array, Array]]


def count(default: int, least: int = 0, most: int = data.MOST) -> Integer:
    """The N slider."""
    return Integer("N", default, least, most)


def precisions(alpha: float, beta: float) -> dict[str, Control]:
    """The α and β sliders."""
    return {
        "alpha": Slider("α", alpha, 1e-6, 1e4, log=True),
        "beta": Slider("β", beta, 1e-2, 1e4, log=True),
    }


def basis_controls(
    kind: str = "gaussian", size: int = 9, width: float = 0.125
) -> dict[str, Control]:
    """The family, how many functions it has besides the bias, and their width."""
    return {
        "basis": Choice("basis", kind, ("gaussian", "polynomial", "sigmoid")),
        "size": Integer("basis size", size, 1, 15, folded=True),
        "width": Slider("width", width, 0.02, 1, log=True, folded=True),
    }


def noise_controls(noise: float = 0.3) -> dict[str, Control]:
    """The data's true noise, which the model does not know, and the sample."""
    return {"noise": Slider("true noise", noise, 0, 1, folded=True), "seed": Seed()}


def controls(N: int, alpha: float = 0.45, basis: str = "gaussian") -> dict[str, Control]:
    """The usual set; the defaults are those of PRML figure 3.8."""
    return {"N": count(N), **precisions(alpha, 11.1), **basis_controls(basis), **noise_controls()}


def make_basis(kind: str, size: int, width: float, low: float = 0.0) -> Basis:
    """A bias and `size` functions that span [low, 1]."""
    if kind == "polynomial":
        return bl.polynomial_basis(size)
    centers = np.linspace(low, 1, size) if size != 1 else [(low + 1) / 2]
    return (bl.gaussian_basis if kind == "gaussian" else bl.sigmoid_basis)(centers, width)


def units(s: Settings) -> Units:
    """The scale of the data on show."""
    return s.data.units if s.data else Units()


@dataclass(frozen=True)
class Scene:
    """Points in their own units, and a model of them. The model sees t less `units.center`."""

    x: Array
    t: Array
    units: Units
    basis: Basis  # on the unit interval
    alpha: float
    beta: float

    def design(self, x: ArrayLike) -> Array:
        """Phi for inputs in the data's units."""
        return self.basis((np.asarray(x) - self.units.start) / self.units.span)

    def grid(self, low: float = -0.05, high: float = 1.05, count: int = 161) -> Array:
        """Inputs to draw a curve at; 0 and 1 are the ends of the data."""
        return self.units.start + self.units.span * np.linspace(low, high, count)

    @cached_property
    def Phi(self) -> Array:
        return self.design(self.x)

    @cached_property
    def targets(self) -> Array:
        return self.t - self.units.center

    @cached_property
    def spectrum(self) -> Spectrum:
        return spectrum(self.Phi, self.targets)

    @cached_property
    def posterior(self) -> bl.Gaussian:
        prior = bl.isotropic_prior(self.Phi.shape[1], alpha=self.alpha)
        return bl.posterior(prior, self.Phi, self.targets, beta=self.beta)

    def predict(self, x: ArrayLike) -> Predictive:
        """The predictive, in the data's units."""
        centered = bl.predictive(self.posterior, self.design(x), beta=self.beta)
        return replace(centered, mean=centered.mean + self.units.center)

    @property
    def gamma(self) -> float:
        return float(self.spectrum.gamma(self.alpha / self.beta))

    @property
    def log_evidence(self) -> float:
        return float(self.spectrum.log_evidence(self.alpha, self.beta))


def points(s: Settings, source: Source = data.sine) -> tuple[Array, Array]:
    """The first N points of the user's sequence or the book's, after any edits."""
    x, t = (s.data.x, s.data.t) if s.data else source(data.MOST, noise=s.noise, seed=s.seed)
    x, t = apply_edits(x, t, s.edits)
    return x[: s.N], t[: s.N]


def scene(s: Settings, source: Source = data.sine) -> Scene:
    """The scene for the usual controls."""
    basis = make_basis(s.basis, s.size, s.width)
    return Scene(*points(s, source), units(s), basis, s.alpha, s.beta)


def adapt(
    plate: Plate, given: Any, *, model: Callable[[Settings], Scene] = scene, random: bool = False
) -> Plate:
    """`plate` for a user's data. It keeps its seed only if it draws something `random` itself."""
    own = own_data(given)
    u, N, held = own.units, len(own.x), dict(plate.controls)
    held.pop("noise", None)
    if not random:
        held.pop("seed", None)
    held["N"] = count(N, most=N)
    for name, control in held.items():
        if name.startswith("slice") and isinstance(control, Slider):
            share = (control.default - control.low) / (control.high - control.low)
            held[name] = Slider(
                control.label, u.start + share * u.span, u.start, u.start + u.span,
                folded=control.folded,
            )  # fmt: skip
    caption = re.sub(r"^Figure .*?\)\. ", "", plate.caption)  # it is no longer the book's figure
    plate = replace(plate, controls=held, data=own, caption=caption)

    # α and β keep their meaning, in the data's units. They start where the evidence peaks.
    start = model(Settings(resolve(plate, {})))
    best, power = bl.maximize_evidence(start.Phi, start.targets), round(-2 * np.log10(u.unit))
    found = (best.alpha, best.beta) if best.kind != "undecided" else (np.inf, np.inf)
    for name, value, usual, low in ("alpha", found[0], 0, -6), ("beta", found[1], 2, -2):
        at = np.log10(value) if np.isfinite(value) else power + usual
        ends = min(power + low, np.floor(at) - 1), max(power + 4, np.ceil(at) + 1)
        low_end, high_end = (float(f"1e{end:.0f}") for end in ends)
        held[name] = Slider(held[name].label, float(f"{10.0**at:.3g}"), low_end, high_end, log=True)
    ranges = {name: (c.low, c.high) for name, c in held.items() if isinstance(c, Slider)}
    return replace(plate, controls=held, data=replace(own, ranges=ranges))


def log_range(s: Settings, name: str) -> tuple[float, float]:
    """The natural logarithms of the ends of the α or the β slider."""
    usual: Any = precisions(1, 1)[name]
    low, high = s.data.ranges[name] if s.data else (usual.low, usual.high)
    return float(np.log(low)), float(np.log(high))
