"""A fitted model, which takes and gives everything in the user's own units."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ..core.checks import Array
from ..core.gaussian import Gaussian, Random, isotropic_prior
from ..core.mixture import Mixture
from ..core.posterior import posterior
from ..core.predictive import Predictive, StudentPredictive, predictive
from ..core.spectrum import Spectrum, spectrum
from . import scales, summary
from .design import Design, Inputs
from .inputs import Column, targets
from .scores import Score, left_out
from .terms import Terms

if TYPE_CHECKING:
    from matplotlib.axes import Axes

AnyPredictive = TypeVar("AnyPredictive", Predictive, StudentPredictive, Mixture)


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """The core's regression of `t - center` on `design(x)`. Immutable; `fit` makes one."""

    phi: Design
    inputs: Inputs
    observed: Column
    alpha: float
    beta: float
    kind: str = "fixed"
    prior_center: float | None = None  # None centers the prior on the mean target

    @property
    def basis(self) -> Terms:
        """The terms that were given or chosen."""
        return self.phi.basis

    @property
    def x(self) -> Any:
        """The training inputs of a model that has one input."""
        return next(iter(self.inputs.columns.values())).values

    @property
    def t(self) -> Array:
        """The training targets."""
        return self.observed.values

    @cached_property
    def center(self) -> float:
        """What is taken from the targets before the fit, and added to every prediction."""
        return float(self.t.mean()) if self.prior_center is None else self.prior_center

    @cached_property
    def targets(self) -> Array:
        """`t - center`."""
        flat = self.prior_center is None and scales.constant(self.t)
        return np.zeros(len(self.t)) if flat else self.t - self.center

    @cached_property
    def Phi(self) -> Array:
        """The design matrix of the training inputs."""
        return self.phi(self.inputs)

    @cached_property
    def spectrum(self) -> Spectrum:
        """The decomposition that makes each α and β cheap."""
        return spectrum(self.Phi, self.targets)

    @cached_property
    def weights(self) -> Gaussian:
        """The posterior over the weights."""
        prior = isotropic_prior(self.phi.size, alpha=self.alpha)
        return posterior(prior, self.Phi, self.targets, beta=self.beta)

    @property
    def gamma(self) -> float:
        """How many weights the data determine (PRML eq. 3.91)."""
        return float(self.spectrum.gamma(self.alpha / self.beta))

    @property
    def log_evidence(self) -> float:
        """ln p(t | alpha, beta) (PRML eq. 3.86)."""
        return float(self.spectrum.log_evidence(self.alpha, self.beta))

    @property
    def noise_sd(self) -> float:
        """The standard deviation of the noise, in the units of t."""
        return self.beta**-0.5

    def design(self, x: Any) -> Array:
        """Phi for any inputs, scaled as the training inputs were. Column 0 is the bias."""
        return self.phi(self.inputs.like("x_new", x))

    def predict(self, x_new: Any) -> Predictive:
        """A new target at each input: `.mean`, `.std`, `.interval(0.95)`, `.log_density(t)`."""
        return self.in_units(predictive(self.weights, self.design(x_new), beta=self.beta))

    def sample(self, x_new: Any, count: int, *, rng: Random | int) -> Array:
        """Curves from the posterior, without noise; shape (count, len(x_new))."""
        return self.weights.sample(count, rng=rng) @ self.design(x_new).T + self.center

    def score(self, x_new: Any, t_new: Any) -> Score:
        """How well held-out points are predicted: `.rmse`, `.log_density` and `.coverage`."""
        expected = self.predict(x_new)
        return Score.of(expected, targets("t_new", t_new, "x_new", len(expected.mean)).values)

    def leave_one_out(self) -> Score:
        """`score` for each point under a fit to the others, with α, β and the basis held."""
        return Score.of(self.left_out(), self.t)

    def plot(self, x_new: Any = None, ax: "Axes | None" = None) -> "Axes":
        """Draw the points, the mean and the 95% band, over the data or at `x_new`."""
        from .plot import plot  # matplotlib is slow to load

        return plot(self, x_new, ax)

    def left_out(self) -> Predictive:
        """Each training target as the other points predict it."""
        if len(self.t) < 2:
            raise ValueError("leaving one out needs at least two points; fit more")
        ratio = np.array([self.alpha / self.beta])
        (error,), (freedom,) = left_out(self.Phi, self.targets, self.spectrum, ratio)
        variance = 1 / (self.beta * freedom)
        return Predictive(self.t - error, variance, variance * np.abs(1 - freedom))

    def in_units(self, centered: AnyPredictive) -> AnyPredictive:
        """What the core predicted from `targets`, as a prediction of t."""
        name = "means" if isinstance(centered, Mixture) else "mean"
        return replace(centered, **{name: getattr(centered, name) + self.center})

    def at(self, alpha: float, beta: float, kind: str = "fixed") -> "Model":
        """This model with other precisions, sharing the work that does not depend on them."""
        other = replace(self, alpha=alpha, beta=beta, kind=kind)
        vars(other).update({k: v for k, v in vars(self).items() if k in ("Phi", "spectrum")})
        return other

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "Phi"}

    def __repr__(self) -> str:
        return summary.describe(self)
