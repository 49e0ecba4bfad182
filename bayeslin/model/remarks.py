"""What is said about each kind of evidence peak. The kinds are those of `Optimum.kind`."""

from ..locale import N_, paragraph

PEAK_REMARKS = {
    "finite": "",
    "infinite_alpha": N_("The best α is infinite: these targets look like pure noise."),
    "infinite_beta": N_("The best β is infinite: these targets look free of noise."),
    "unbounded": N_("The fit is exact, so the evidence grows without bound as β goes to infinity."),
    "undecided": N_("These points are too few to decide α and β."),
}
# What each kind of model does about it. precisions.py chooses the finite values.
_PLUG_IN = {
    "infinite_alpha": N_("The model uses a very large α instead, and so predicts their mean."),
    "infinite_beta": N_(
        "The curve can pass through every point, so the noise cannot be measured. "
        "The model uses a noise sd of 1% of the targets' sd; do not trust the band."
    ),
    "unbounded": N_("The model uses a very small noise instead."),
    "undecided": N_(
        "The model assumes that the weights and the noise are as large as the targets, "
        "so the band is only a guess."
    ),
}
_AVERAGED = {
    "infinite_alpha": N_(
        "A very large α is shown instead. Predictions average over finite values."
    ),
    "infinite_beta": N_("A large β is shown instead. Predictions allow for more noise than that."),
    "unbounded": N_("A large β is shown instead."),
    "undecided": N_("Predictions average over their possible values."),
}


def peak_remark(kind: str) -> str:
    """Say why the evidence has no ordinary peak. Empty for "finite" and "fixed"."""
    return PEAK_REMARKS.get(kind, "")


def plug_in_remark(kind: str) -> str:
    """The `peak_remark`, followed by what a model with one α and one β does about it."""
    return paragraph(PEAK_REMARKS[kind], _PLUG_IN[kind]) if kind in _PLUG_IN else ""


def averaged_remark(kind: str) -> str:
    """The `peak_remark`, followed by what a model that averages over α and β does about it."""
    return paragraph(PEAK_REMARKS[kind], _AVERAGED[kind]) if kind in _AVERAGED else ""
