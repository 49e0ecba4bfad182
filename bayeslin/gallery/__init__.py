"""Every figure, one module for each group. A bare number is ours; the book's is "PRML 3.8"."""

from dataclasses import replace

from ..plate import Plate
from . import (
    basis,
    bayes_factor,
    calibration,
    classroom,
    comparison,
    dimensionality,
    effective,
    evidence,
    forecast,
    fully_bayesian,
    kernel,
    model_averaging,
    predictive,
    process,
    q_prior,
    reestimation,
    sequential,
    unknown_noise,
)

__all__ = ["plates"]

_GROUPS = (
    predictive, kernel, comparison, evidence, effective, basis, sequential, q_prior, unknown_noise,
    process, model_averaging, bayes_factor, reestimation, fully_bayesian, dimensionality, classroom,
    forecast, calibration,
)  # fmt: skip


class _Plates(dict[str, Plate]):
    def __missing__(self, name: str) -> Plate:
        raise KeyError(f"there is no figure {name!r}; there are: {', '.join(self)}")


_PLATES = {
    plate.name: replace(plate, source=f'gallery.plates()["{plate.name}"]')
    for group in _GROUPS
    for plate in group.PLATES
}


def plates() -> dict[str, Plate]:
    """The plates by name: "3.15" to "3.32", then the others by topic."""
    return _Plates(_PLATES)
