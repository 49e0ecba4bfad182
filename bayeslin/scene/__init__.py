"""What the gallery's figures share: controls, the model that they describe, and common panels."""

from ..plate.caption import Cited, citing, numbered
from ..plate.definition import Action, Points
from ..plate.readout import Readout
from .adapt import Adapt
from .problem import amplitude, ends, fitted_model, grid, make_basis, model_of, points, term
from .sliders import (
    basis_controls,
    controls,
    count,
    log_range,
    noise_controls,
    precisions,
    shows_truth,
    truth_control,
)

__all__ = [
    "Action", "Adapt", "Cited", "Points", "Readout", "amplitude", "basis_controls", "citing",
    "controls", "count", "ends", "fitted_model", "grid", "log_range", "make_basis", "model_of",
    "noise_controls", "numbered", "points", "precisions", "shows_truth", "term", "truth_control",
]  # fmt: skip
