"""A model in a few lines of plain words."""

from textwrap import fill
from typing import TYPE_CHECKING

from . import scales

if TYPE_CHECKING:
    from .model import Model

LIMITS = {
    "infinite_alpha": "The evidence peaks at an infinite α: this basis finds only noise in the "
    "targets. So the model predicts their mean, with a very large α standing in.",
    "infinite_beta": "The evidence peaks at an infinite β: the curve can pass through every "
    "point, so none is left to measure the noise. A noise sd of 1% of the targets' sd stands in; "
    "do not trust the band.",
    "unbounded": "The fit is exact, so the evidence grows for ever as β goes to infinity. A tiny "
    "noise stands in.",
    "undecided": "These points are too few for the evidence to decide α and β. The weights and "
    "the noise are taken to be as large as the targets; the band is only a guess.",
}


def describe(model: "Model") -> str:
    """What was fitted, how noisy it is, and any reason for doubt."""
    names = [column.name or column.place for column in model.inputs.columns.values()]
    N, M = len(model.t), model.phi.size
    rows = {
        "basis": f"{model.basis!r}",
        "weights": f"{M}, of which the data determine γ = {model.gamma:.1f}",
        "noise sd": f"{model.noise_sd:.3g}",
        "α, β": f"{model.alpha:.3g}, {model.beta:.3g}" + ", as given" * (model.kind == "fixed"),
        "log evidence": f"{model.log_evidence:.1f}",
    }
    title = f"{model.observed.name or 't'} against {', '.join(names)}: {N:,} point{'s' * (N != 1)}"
    lines = [title, *(f"  {name:<13}{text}" for name, text in rows.items())]
    if remark := LIMITS.get(model.kind):
        equal = "The targets are all equal. " * (N > 1 and scales.constant(model.t))
        lines.append(fill(equal + remark, 80))
    if model.kind in ("finite", "infinite_alpha") and N - model.gamma < 10:
        lines.append("Few points are left to measure the noise, so the band may be too narrow.")
    return "\n".join(lines)
