"""One plate made of several, each drawing in its own part of a grid of panels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..locale import N_
from ..plate import Plate, Settings, layout, marks
from ..plate.borrowed import BorrowedAxes
from ..plate.readout import Readout
from ..plate.settings import PanelSettings
from .adapt import Adapt


@dataclass(frozen=True)
class Part:
    """`own` gives a control another name and default in this part, and `fixed` removes one."""

    plate: Plate
    own: Mapping[str, tuple[str, Any]] = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)

    @property
    def names(self) -> dict[str, str]:
        """From this part's names for controls to their names in the composed plate."""
        return {inner: outer for inner, (outer, _) in self.own.items()}


def varied(plate: Plate, control: str, values: Sequence[Any]) -> list[Part]:
    """`plate` at each value. The last keeps the control's name, and the others are numbered."""
    names = [*(f"{control}_{i}" for i in range(1, len(values))), control]
    return [Part(plate, {control: pair}) for pair in zip(names, values, strict=True)]


def compose(
    parts: Sequence[Part],
    shape: tuple[int, int],
    read: Sequence[str],
    *,
    alike: bool = True,
    square: bool = False,
    **more: Any,
) -> Plate:
    """`read` lists the keys to read out. Parts that are `alike` share a legend and axis labels.

    If the panels are `square`, the rows become columns on a wide page, where they would be tiny.
    """
    labels: dict[str, str] = {}
    controls, unit = {}, "row" if len(parts) == shape[0] else "panel"
    for number, part in enumerate(parts, 1):
        numbered = partial(_numbered, unit, number)
        labels |= {f"{k}_in_{unit}_{number}": numbered(label=part.plate.labels[k]) for k in read}
        for name, control in part.plate.controls.items():
            if name in part.own:
                outer, default = part.own[name]
                label, folded = numbered(label=control.label), outer != name
                controls[outer] = replace(control, label=label, default=default, folded=folded)
            elif name not in part.fixed:
                controls[name] = control
    last = parts[-1]
    if last.fixed and isinstance(adapt := last.plate.points.adapt, Adapt):
        # α and β start from the last part's model, which reads the controls that it has fixed.
        fixed = replace(adapt, model=lambda s: adapt.model(PanelSettings(s, {}, last.fixed)))
        more["points"] = replace(last.plate.points, adapt=fixed)
    more |= {"controls": controls, "labels": labels, "stacked": more.get("stacked")}
    axes, draw = partial(_axes, parts, shape, alike, square), partial(_marks, parts, read, unit)
    return replace(last.plate, axes=axes, marks=draw, **more)


def _numbered(unit: str, number: int, label: str) -> str:
    """The label of a control or of a number, in the part that fills this row or panel."""
    if unit == "row":
        return N_("{label}, row {number}", label=label, number=number)
    return N_("{label}, panel {number}", label=label, number=number)


def _axes(
    parts: Sequence[Part],
    shape: tuple[int, int],
    alike: bool,
    square: bool,
    figure: Figure,
    s: Settings,
) -> Any:
    rows, columns = shape[::-1] if shape[0] == 1 and layout.is_narrow(figure) else shape
    if turned := square and figure.bbox.width > 1.2 * figure.bbox.height:
        rows, columns = columns, rows
    grid = np.reshape(figure.subplots(rows, columns), (rows, columns))
    entries: dict[str, Any] = {}
    made = []
    for part, some in zip(parts, (grid.T if turned else grid).reshape(len(parts), -1), strict=True):
        borrowed: Any = BorrowedAxes(some, entries if alike else None)
        made.append((some, part.plate.axes(borrowed, PanelSettings(s, part.names, part.fixed))))
    if entries:
        layout.legend(figure, s.ink, entries)
    if turned:
        _label_rows(grid)
    elif alike:
        for ax in grid[:-1].flat:
            ax.set_xlabel("")
            ax.tick_params(labelbottom=False)
        for top, *below in grid.T:
            for ax in below:
                ax.set_title("" if ax.get_title() == top.get_title() else ax.get_title())
        for ax in grid[:, 1:].flat if len(parts) == grid.size else ():
            ax.set_ylabel("")
    return made


def _label_rows(grid: Any) -> None:
    """With a part in each column, the panels of a row have one title, which goes on their left."""
    for row, below in zip_longest(grid, grid[1:, 0]):
        title, shared = row[0].get_title(), below and below.get_xlabel() == row[0].get_xlabel()
        beside: Any = {"xycoords": row[0].yaxis.label, "ha": "right", "va": "center"}
        row[0].annotate(title, (0, 0.5), (-0.5, 0), textcoords="offset fontsize", **beside)
        for ax in row:
            ax.set_title("")
            if ax is not row[0]:
                ax.set_ylabel("")
            if shared:
                ax.set_xlabel("")
                ax.tick_params(labelbottom=False)


def _marks(
    parts: Sequence[Part], read: Sequence[str], unit: str, made: Any, s: Settings
) -> Readout:
    readout: dict[str, Any] = {}
    for number, (part, (borrowed, axes)) in enumerate(zip(parts, made, strict=True), 1):
        numbers = part.plate.marks(axes, PanelSettings(s, part.names, part.fixed)) or {}
        readout |= {f"{name}_in_{unit}_{number}": numbers[name] for name in read if name in numbers}
        readout["note"] = numbers.get("note")
        # A drag must set the controls of the composed plate, which have other names.
        names = part.names
        for ax in borrowed:
            for line in marks.point_lines(ax):
                line.counter = names.get(line.counter, line.counter)
            for line, (x, y) in marks.handles(ax).items():
                line.drags = names.get(x, x), names.get(y, y)
    return readout
