"""A figure that is kept between settings: the axes stay, and the marks are drawn anew."""

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from .furniture import Furniture
from .settings import Settings, split_readout
from .style import styled

if TYPE_CHECKING:
    from .plate import Plate


class Page(Figure):
    """A Figure that a notebook can show without pyplot."""

    def _repr_png_(self) -> bytes:
        with styled(), io.BytesIO() as buffer:
            self.savefig(buffer, format="png", metadata={"Software": None})
            return buffer.getvalue()


class Sheet:
    """A plate's figure at any settings. It always equals one drawn for those settings alone."""

    figure: Page
    furniture: Furniture  # a new one, with a new figure, at each build

    def __init__(self, plate: "Plate") -> None:
        self._plate, self._canvas = plate, FigureCanvasAgg()
        self.readout: dict[str, float] = {}
        self.note = ""
        self._built_from: dict[str, Any] | None = None  # None if the axes cannot be used again

    def draw(self, values: Mapping[str, Any], *, arrange: bool = True) -> None:
        """Show `values`, on the old axes if no setting that they read has changed."""
        built, self._built_from = self._built_from, None  # after a failure, start afresh
        with styled():
            if built is not None and all(values[name] == value for name, value in built.items()):
                self.furniture.restore()
                if self._mark(values):
                    self._built_from = built
                    return
            built = self._build(Settings(values), arrange)
            if self._mark(values):
                self._built_from = built
            elif arrange:
                self._arrange()

    def _build(self, settings: Settings, arrange: bool) -> dict[str, Any]:
        # Legends and color bars ask for the layout engine when they are made.
        figure = self.figure = Page(figsize=self._plate.size, dpi=100, layout="constrained")
        self._canvas.figure = figure  # the canvas stays, for the sizes of text that it remembers
        figure.set_canvas(self._canvas)
        if caption := self._plate.caption:
            figure.supxlabel(caption, fontsize="small", color="#555555", parse_math=False)
        self._axes = self._plate.axes(figure, settings)
        figure.set_layout_engine("none")  # arranged once, so that nothing shifts between frames
        if arrange and figure.axes:
            self._arrange()
        self.furniture = Furniture(figure)
        return settings._read

    def _mark(self, values: Mapping[str, Any]) -> bool:
        """Draw the marks, and say whether they can be taken back."""
        self.furniture.watch()
        try:
            readout = self._plate.marks(self._axes, Settings(values))
        except (AttributeError, TypeError) as error:
            if self._axes is None and "NoneType" in str(error):
                raise TypeError("axes returned None; end it by returning its axes") from error
            raise
        self.readout, self.note = split_readout(readout)
        return not self.furniture.disturbed()

    def _arrange(self) -> None:
        if any(ax.name == "3d" for ax in self.figure.axes):
            self.figure.draw_without_rendering()  # until then its ticks are not projected
        ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.06).execute(self.figure)
        for ax in self.figure.axes:  # the solver's last digits differ from run to run
            managed = ax.get_in_layout()
            ax.set_position(Bbox(ax.get_position(original=True).get_points().round(9)))
            ax.set_in_layout(managed)
