"""A figure that is kept between settings: the axes stay, and the marks are drawn anew."""

import io
from collections.abc import Callable, Mapping
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from .settings import Readout, Settings
from .style import styled

AxesFunction = Callable[[Figure, Settings], Any]
MarksFunction = Callable[[Any, Settings], Readout | None]


class Page(Figure):
    """A Figure that a notebook can show without pyplot."""

    def _repr_png_(self) -> bytes:
        with styled(), io.BytesIO() as buffer:
            self.savefig(buffer, format="png", metadata={"Software": None})
            return buffer.getvalue()


class Sheet:
    """One figure, redrawn for any settings of one plate."""

    def __init__(
        self, axes: AxesFunction, marks: MarksFunction, size: tuple[float, float], caption: str
    ) -> None:
        self._axes_function, self._marks_function, self._caption = axes, marks, caption
        with styled():
            self.figure = Page(figsize=size, dpi=100)
        FigureCanvasAgg(self.figure)
        self.fixed: set[Artist] = set()  # what the axes function made; a new set at each build
        self.readout: dict[str, float] = {}
        self.note = ""
        self._built_from: dict[str, Any] | None = None

    def draw(self, values: Mapping[str, Any], *, arrange: bool = True) -> None:
        """Show `values`. The axes are built again only if a setting that they read has changed."""
        built = self._built_from
        build = built is None or any(values[name] != value for name, value in built.items())
        with styled():
            if build:
                self._built_from = None  # if anything below fails, start afresh next time
                built = self._build(Settings(values))
                words = self._arrange() if arrange else None
            else:
                self._erase()
            readout = dict(self._marks_function(self._axes, Settings(values)) or {})
            # Where the axes function settled everything, the layout is the same for all settings.
            if build and arrange and (words != self._words() or self._autoscaled()):
                self._arrange()
        self._built_from = built
        self.note = readout.pop("note", "")
        self.readout = {name: float(value) for name, value in readout.items()}

    def _build(self, settings: Settings) -> dict[str, Any]:
        figure = self.figure
        figure.clear()
        figure.set_layout_engine("constrained")  # legends and color bars ask for it when made
        if self._caption:
            figure.supxlabel(self._caption, fontsize="small", color="#555555", parse_math=False)
        self._axes = self._axes_function(figure, settings)
        figure.set_layout_engine("none")  # arranged once, so that nothing shifts between frames
        self.fixed = {child for owner in [figure, *figure.axes] for child in owner.get_children()}
        return settings._read

    def _arrange(self) -> list[str]:
        ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.06).execute(self.figure)
        return self._words()

    def _words(self) -> list[str]:
        return [ax.get_title() + ax.get_xlabel() + ax.get_ylabel() for ax in self.figure.axes]

    def _autoscaled(self) -> list[Axes]:
        return [ax for ax in self.figure.axes if ax.get_autoscalex_on() or ax.get_autoscaley_on()]

    def _erase(self) -> None:
        for owner in [self.figure, *self.figure.axes]:
            for child in owner.get_children():
                if child not in self.fixed:
                    child.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
        for ax in self._autoscaled():
            ax.relim()
