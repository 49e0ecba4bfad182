"""The names on the axes of a figure: a user's own, or the translations of a bundled data set's.

`bayeslin.data` gives plain English names, because code uses them as keys. So a set is recognized
by the names of its target and of all its inputs together. One name alone, such as "year", could
be a user's, and is left as it is.
"""

from collections.abc import Sequence

from ..locale import N_
from .inputs import Column

_MONTHS = (
    N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun"),
    N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec"),
)  # fmt: skip
_FRANCS = N_("francs")
# The inputs of each set, and then its target.
_BUNDLED = (
    (N_("date"), N_("CO₂ (ppm)")),
    (N_("year"), N_("flow (10⁸ m³)")),
    (N_("income ({unit})", unit=_FRANCS), N_("food ({unit})", unit=_FRANCS)),
    (N_("air flow"), N_("water temperature"), N_("acid concentration"), N_("stack loss")),
    _MONTHS,
)


def axis_names(columns: Sequence[Column]) -> list[str | None]:
    """The names of the inputs and then the target. `shown` translates those of a bundled set."""
    names = [column.name for column in columns]
    for known in _BUNDLED:
        if names[-1] == known[-1] and set(names) <= set(known):
            return [known[known.index(name)] for name in names]
    return names
