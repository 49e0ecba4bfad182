"""The fields of a plate, and how a caller's settings are checked against them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from types import MappingProxyType
from typing import Any

from matplotlib.figure import Figure

from ..locale import N_
from .controls import Choice, Control, PointCount
from .edits import Edit, check_edits
from .readout import Readout
from .settings import Settings
from .style import PALETTE_LABELS, PALETTES, Style


@dataclass(frozen=True)
class Action:
    """A button. `run(s)` returns the settings to change, and a sentence to show about them."""

    label: str
    run: Callable[[Settings], tuple[Mapping[str, Any], str]]
    folded: bool = False


@dataclass(frozen=True)
class Points:
    """How the data points of a plate can be edited, or replaced by a user's own."""

    editable: bool = False
    adapt: Callable[[Any, Any], Any] | None = None  # from a plate and data to the plate for them
    data: Any = None  # the user's data, once `adapt` has run
    # From a plate and some settings to a plate whose `tuned` controls have suitable defaults.
    tune: Callable[[Any, Mapping[str, Any]], Any] | None = None
    tuned: tuple[str, ...] = ()


class OnlyAddsArtists(partial[Any]):
    """Wraps a `marks` function that is tested to do nothing but add artists and set limits.

    The figure is then not inspected for other changes, which makes each frame faster.
    """


@dataclass(frozen=True, eq=False, repr=False)
class Definition:
    """What a figure is made of. `Plate` documents these fields, and adds the methods for users."""

    name: str
    controls: Mapping[str, Control]
    axes: Callable[[Figure, Settings], Any]
    marks: Callable[[Any, Settings], Readout | None]
    _: KW_ONLY
    caption: str = ""
    description: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    size: tuple[float, float] = (7.0, 4.6)
    stacked: tuple[float, float] | None = None
    actions: Mapping[str, Action] = field(default_factory=dict)
    style: Style = field(default_factory=Style)
    points: Points = field(default_factory=Points)
    source: str = ""

    def __post_init__(self) -> None:
        for name, control in self.controls.items():
            if name in ("data", "edits", "ink"):
                raise ValueError(f"a control cannot be called {name!r}; choose another name")
            if not isinstance(control, Control):
                raise TypeError(f"control {name!r} must be a Slider, Integer, Seed or Choice")
        palette = Choice(N_("palette"), "book", PALETTES, labels=PALETTE_LABELS, folded=True)
        controls = {**self.controls, "palette": self.controls.get("palette", palette)}
        object.__setattr__(self, "controls", MappingProxyType(controls))

    def __repr__(self) -> str:
        return f"<Plate {self.name}: {', '.join(self.controls)}>"


def point_counts(controls: Mapping[str, Control]) -> dict[str, PointCount]:
    """The controls that count data points. If there are several, the last is the main one."""
    return {name: c for name, c in controls.items() if isinstance(c, PointCount)}


def after_edits(
    plate: Definition, settings: Mapping[str, Any]
) -> tuple[Mapping[str, Control], tuple[Edit, ...]]:
    """The controls, with ranges that suit the number of points after the edits; and the edits."""
    if not (settings.get("edits") and (counts := point_counts(plate.controls))):
        return plate.controls, ()
    main_name, main = counts.popitem()
    edits, total = check_edits(settings["edits"], int(main.high))
    changed = {name: replace(c, high=max(c.high, total)) for name, c in counts.items()}
    changed[main_name] = replace(main, high=max(total, 1), default=min(main.default, total))
    return {**plate.controls, **changed}, edits


def refuse_unknown(plate: Definition, names: Iterable[str], known: Iterable[str]) -> None:
    """Raise an error, which lists the known settings, if one of `names` is not among them."""
    if unknown := sorted(set(names) - set(known)):
        raise ValueError(
            f"plate {plate.name} has no setting {unknown[0]!r}; it has: {', '.join(known)}"
        )


def resolve(plate: Definition, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Check the given settings, and fill in the defaults for all the others."""
    refuse_unknown(plate, settings, [*plate.controls, *["edits"] * plate.points.editable])
    controls, edits = after_edits(plate, settings)
    values = {name: c.check(name, settings.get(name, c.default)) for name, c in controls.items()}
    return {**values, "edits": edits, "data": plate.points.data}


def is_default(plate: Definition, values: Mapping[str, Any]) -> bool:
    """Whether these settings give the plate's default picture, in any palette."""
    same = (values[name] == c.default for name, c in plate.controls.items() if name != "palette")
    return all(same) and not values["edits"] and values["data"] is None
