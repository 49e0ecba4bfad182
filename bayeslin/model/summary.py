"""The summary that `print(model)` shows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices
from ..locale import _, lines, ngettext, shown
from . import scales
from .coefficients import Coefficients
from .design import Design
from .inputs import Column, Inputs

_MOST_COEFFICIENTS = 12


@dataclass(frozen=True, eq=False)
class Description:
    """How a model was fitted."""

    given: tuple[str, ...]  # which of "alpha", "beta" and "noise_sd" the user gave
    chose_basis: bool = False
    basis_probability: float = 1.0
    positions: Indices | None = None  # the numbers of the fitted rows in the user's table
    copies: int = 0  # how many duplicate rows were left out
    remark: str = ""

    @property
    def noise_known(self) -> bool:
        """Whether the user gave the noise, in either form."""
        return "beta" in self.given or "noise_sd" in self.given


def facts(
    about: Description, design: Design, inputs: Inputs, target_column: Column, **values: float
) -> list[str]:
    """The title, and a line each for the basis, γ, the noise, α, β and the evidence."""
    target, N = target_column.name or "t", len(inputs)
    names = ", ".join(each.label for each in inputs.columns.values())
    basis, probability = repr(design.basis), about.basis_probability
    if about.chose_basis:
        basis = _(
            "{basis}, the most probable ({probability:.0%}) of those averaged",
            basis=basis,
            probability=probability,
        )
    M, gamma, sd = design.size, values["gamma"], values["noise_sd"]

    def with_source(value: float, given: bool) -> str:
        if given:
            return _("{value:.3g}, as given", value=value)
        return _("{value:.3g}, at the peak of the evidence", value=value)

    rows = {
        _("basis"): basis,
        _("weights"): _("{M}, of which the data determine γ = {gamma:.1f}", M=M, gamma=gamma),
        _("noise sd"): with_source(sd, True) if about.noise_known else f"{sd:.3g}",
        "α": with_source(values["alpha"], "alpha" in about.given),
        "β": with_source(values["beta"], about.noise_known),
        _("log evidence"): f"{values['log_evidence']:.1f}",
    }
    title = ngettext(
        "{target} against {inputs}: {count:,} point", "{target} against {inputs}: {count:,} points",
        N, target=target, inputs=names,
    )  # fmt: skip
    left = max(map(lines.width, rows)) + 1
    return [title, *(f"  {name}{lines.padding(name, left)}{text}" for name, text in rows.items())]


def remarks(about: Description, t: Array) -> Iterator[str]:
    """What was unusual about the data or the evidence."""
    if copies := about.copies:
        yield _(
            "Rows that were copies of others were counted once: {count:,} left out.", count=copies
        )
    if len(t) > 1 and scales.constant(t):
        yield _("The targets are all equal.")
    if about.remark:
        yield from lines.wrap(shown(about.remark), 80)


def coefficient_lines(coefficients: Coefficients, inputs: Inputs) -> Iterator[str]:
    """The coefficients that can be read alone, each to the digits that its interval supports."""
    listed = np.flatnonzero(coefficients.conversion.meaningful)
    if len(listed) == 0:
        return
    table, names = coefficients.table(0.95), coefficients.conversion.names
    names = [_("intercept"), *names[1:]]  # the others are formulas of the columns' own names
    rows = [(_("coefficient"), _("mean"), _("95% credible interval"))]
    for i in listed[:_MOST_COEFFICIENTS]:
        mean, low, high = (table[column][i] for column in ("mean", "low", "high"))
        with np.errstate(all="ignore"):
            extra = np.nan_to_num(np.log10(max(abs(low), abs(high)) / (high - low)))
        digits = int(np.clip(extra + 3, 3, 9))
        mean, low, high = (f"{value:.{digits}g}" for value in (mean, low, high))
        rows.append((names[i], mean, _("{low} to {high}", low=low, high=high)))
    left, middle = (max(lines.width(row[j]) for row in rows) for j in (0, 1))
    for name, value, interval in rows:
        gap = f"{lines.padding(name, left)}  {lines.padding(value, middle)}"
        yield f"  {name}{gap}{value}  {interval}"
    yield from (f"  {note}" for note in _notes(coefficients, table, names, listed, inputs))


def _notes(
    coefficients: Coefficients,
    table: dict[str, Array],
    names: list[str],
    listed: Indices,
    inputs: Inputs,
) -> Iterator[str]:
    """What a reader of the `listed` coefficients should know."""
    if (more := len(listed) - _MOST_COEFFICIENTS) > 0:
        yield _("coefficients() has these and {count} more.", count=more)
    if (unshrunk := coefficients.least_squares) is not None:
        moved = np.abs(unshrunk - table["mean"])[listed] / table["sd"][listed]
        if moved.max() > 0.5:
            name, estimate = names[i := listed[moved.argmax()]], unshrunk[i]
            yield _(
                "These are shrunk: least squares gives {estimate:.3g} for {name}.",
                estimate=estimate,
                name=name,
            )
            yield _("For least squares and its intervals, give this basis and a tiny alpha.")
    if not coefficients.determined and len(listed) == len(names):
        yield _("The data do not determine all of these: some columns are constant or dependent.")
    for column in inputs.columns.values():
        if column.dated and len(listed) > 1:
            start = np.datetime_as_string(column.values.min().astype("M8[s]"), unit="auto")
            name, date = column.label, f"{start} UTC" if column.zone else start
            yield _("Here {name} is in days since {date}.", name=name, date=date)
