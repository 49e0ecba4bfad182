"""A plate: the one definition behind a figure's PNG, its notebook picture and its explorer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from matplotlib.figure import Figure

from . import export
from .controls import Choice, Control, Slider
from .edits import Edit, check_edits
from .settings import Settings
from .sheet import AxesFunction, MarksFunction, Sheet
from .style import PALETTES

# A button: from the settings to the changes it makes and a sentence about them.
Action = Callable[[Settings], tuple[Mapping[str, Any], str]]


@dataclass(frozen=True, eq=False, repr=False)
class Plate:
    """A figure with controls.

    `axes(figure, s)` makes what holds still and returns its axes. `marks(axes, s)` draws what
    moves and returns the numbers to read out. `s` has each control's value as an attribute.
    """

    name: str
    controls: Mapping[str, Control]
    axes: AxesFunction
    marks: MarksFunction
    _: KW_ONLY
    caption: str = ""
    description: str = ""  # the picture in words, for a screen reader
    size: tuple[float, float] = (7.0, 4.6)  # inches
    actions: Mapping[str, Action] = field(default_factory=dict)
    # The rest is how the gallery's plates are wired.
    editable: bool = False  # its points can be dragged, and N counts them
    adapt: Callable[["Plate", Any], "Plate"] | None = None  # makes the plate for a user's data
    data: Any = None
    printed: "Plate | None" = None  # the book's picture, where that is not the live one
    source: str = ""  # Python that gives this plate, once `gallery` is imported

    def __post_init__(self) -> None:
        for name, control in self.controls.items():
            if name in ("data", "edits", "ink"):
                raise ValueError(f"a control cannot be called {name!r}; choose another name")
            if not isinstance(control, Control):
                raise TypeError(f"control {name!r} must be a Slider, Integer, Seed or Choice")
        palette = Choice("palette", "book", tuple(PALETTES), folded=True)
        controls = {**self.controls, "palette": self.controls.get("palette", palette)}
        object.__setattr__(self, "controls", MappingProxyType(controls))

    def __repr__(self) -> str:
        return f"<Plate {self.name}: {', '.join(self.controls)}>"

    def figure(self, *, data: Any = None, **settings: Any) -> Figure:
        """A new matplotlib figure. With no settings it is the book's picture."""
        if self.printed and data is None and self.data is None and not settings:
            return self.printed.figure()
        plate = self.with_data(data)
        sheet = plate._sheet()
        sheet.draw(plate._resolve(settings))
        return sheet.figure

    def readout(self, *, data: Any = None, **settings: Any) -> dict[str, float]:
        """The numbers that go with the figure."""
        plate = self.with_data(data)
        sheet = plate._sheet()
        sheet.draw(plate._resolve(settings), arrange=False)
        return sheet.readout

    def save(self, path: str | Path, /, **settings: Any) -> None:
        """Write the figure as .png, .svg or .pdf."""
        export.save(self.figure(**settings), path)

    def sweep(
        self,
        control: str,
        path: str | Path,
        /,
        values: Iterable[Any] | None = None,
        *,
        fps: float = 5,
        data: Any = None,
        **settings: Any,
    ) -> None:
        """Write a .gif or .html film of `control` taking `values`, or crossing its range."""
        plate = self.with_data(data)
        held = plate._edited(settings)[0]
        plate._refuse_unknown([control], held)
        steps = export.film_steps(held[control].spread(25) if values is None else values)
        frames = [plate._resolve({**settings, control: value}) for value in steps]
        export.film(plate._sheet(), frames, control, path, fps)

    def with_data(self, data: Any) -> "Plate":
        """This plate for your own `(x, t)`, with its controls suited to their scale."""
        if data is None:
            return self
        if self.adapt is None:
            raise ValueError(
                f"plate {self.name} takes no data; use one that fits a curve to points"
            )
        return self.adapt(self, data)

    def _sheet(self) -> Sheet:
        return Sheet(self.axes, self.marks, self.size, self.caption)

    def _edited(
        self, settings: Mapping[str, Any]
    ) -> tuple[Mapping[str, Control], tuple[Edit, ...]]:
        """The controls, with N reaching as far as the edits leave points, and those edits."""
        N = self.controls.get("N")
        if not (settings.get("edits") and isinstance(N, Slider)):
            return self.controls, ()
        edits, count = check_edits(settings["edits"], int(N.high))
        return {
            **self.controls,
            "N": replace(N, high=max(count, 1), default=min(N.default, count)),
        }, edits

    def _refuse_unknown(self, names: Iterable[str], known: Iterable[str]) -> None:
        if unknown := sorted(set(names) - set(known)):
            raise ValueError(
                f"plate {self.name} has no setting {unknown[0]!r}; it has: {', '.join(known)}"
            )

    def _resolve(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """Every setting, checked, with defaults filled in."""
        self._refuse_unknown(settings, [*self.controls, *["edits"] * self.editable])
        controls, edits = self._edited(settings)
        values = {
            name: control.check(name, settings.get(name, control.default))
            for name, control in controls.items()
        }
        return {**values, "edits": edits, "data": self.data}
