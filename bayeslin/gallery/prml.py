"""The chapter's figures under the book's numbers and in its layouts, made from our plates."""

from collections.abc import Mapping
from dataclasses import replace

from ..locale import N_
from ..plate import Plate
from ..plate.caption import uncited
from ..scene import Cited
from ..scene.compose import Part, compose, varied
from .basis import FUNCTIONS_ALONE

# The plates that make up each of the book's figures.
OURS = {
    "3.1": ["basis"],
    "3.2": ["projection"],
    "3.3": ["penalty"],
    "3.4": ["constraint"],
    "3.5": ["ensemble"],
    "3.6": ["trade_off"],
    "3.7": ["sequential"],
    "3.8": ["3.15", "3.16", "3.17", "3.18"],
    "3.9": ["3.19", "3.20", "3.21", "3.22"],
    "3.10": ["3.23"],
    "3.11": ["3.24", "3.25"],
    "3.12": ["3.26"],
    "3.13": ["3.27"],
    "3.14": ["3.28"],
    "3.15": ["3.29"],
    "3.16": ["3.30", "3.31"],
    "3.17": ["3.32"],
}
# The book's random data for these figures could not be recovered.
_OTHER_DATA = ("3.5", "3.6", "3.17")


def _cited(number: str, names: list[str], caption: str) -> Cited:
    """The caption after the book's number, and ours if the plates have numbers."""
    ours = names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}"
    values = {"book": number, "ours": ours, "caption": caption}
    if not ours[0].isdigit():
        if number in _OTHER_DATA:
            return Cited("PRML {book}, with different random data. {caption}", **values)
        return Cited("PRML {book}. {caption}", **values)
    if number in _OTHER_DATA:
        return Cited("PRML {book} (our {ours}), with different random data. {caption}", **values)
    return Cited("PRML {book} (our {ours}). {caption}", **values)


def figures(ours: Mapping[str, Plate]) -> dict[str, Plate]:
    """The seventeen figures of the chapter, by their numbers in the book."""
    basis, counts = ours["basis"], (1, 2, 4, 25)
    slices = [Part(ours["3.24"], fixed={"basis": kind}) for kind in ("polynomial", "sigmoid")]
    laid_out = {
        "3.1": replace(
            basis, axes=FUNCTIONS_ALONE, size=(10, 3.4), stacked=(6, 7),
            controls={name: basis.controls[name] for name in ("size", "width")},
            caption=N_("Three families of basis functions"),
            description=N_("Polynomial, Gaussian and sigmoidal basis functions."),
        ),
        "3.3": compose(
            varied(ours["penalty"], "q", (0.5, 1, 2, 4)), (1, 4), ["diagonal_reach"], size=(10, 3.2)
        ),
        "3.4": compose(
            varied(ours["constraint"], "q", (2, 1)), (1, 2), ["w1", "w2"], size=(8, 5.6)
        ),
        "3.5": compose(
            varied(ours["ensemble"], "ln_lambda", (2.6, -0.31, -2.4)), (3, 2),
            ["bias_squared", "variance"], size=(9, 8.6), stacked=(6, 6.6),
        ),
        "3.7": compose(
            varied(ours["sequential"], "N", (0, 1, 2, 20)), (4, 3), ["w0", "w1"],
            square=True, size=(8.4, 10), stacked=(6, 6.8),
        ),
        "3.8": compose(
            varied(ours["3.18"], "N", counts), (2, 2), ["narrowest_sd"], size=(9.4, 6.4)
        ),
        "3.9": compose(varied(ours["3.22"], "N", counts), (2, 2), ["gamma"], size=(9.4, 6.4)),
        "3.11": compose(slices, (1, 2), ["kernel_at_slice"], size=(10, 4.2), stacked=(6, 7)),
        "3.16": compose(
            [Part(ours["3.30"]), Part(ours["3.31"])], (1, 2), ["best_ln_alpha"], alike=False,
            size=(11, 4.6), stacked=(6, 8),
            caption=N_("The best α, by re-estimation, by the evidence and by the test error"),
        ),
    }  # fmt: skip
    found = {}
    for number, names in OURS.items():
        plate = laid_out.get(number, ours[names[0]])
        caption = _cited(number, names, uncited(plate.caption))
        found[number] = replace(plate, name=f"PRML {number}", caption=caption)
    return found
