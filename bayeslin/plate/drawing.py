"""Drawing a plate: into a caller's figure, or into one that is reused as the settings change."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import FigureBase
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from .. import fonts, locale
from . import caption, internals, layout, notices, placed
from .borrowed import BorrowedAxes
from .definition import Definition, OnlyAddsArtists, is_default
from .readout import split_readout
from .settings import Settings
from .static import StaticArtists, descendants
from .style import Rc, styled, with_language_font


class StyledFigure(internals.SharedRendererFigure):
    """A Figure that keeps its style, and that a notebook can show without pyplot."""

    rc: Rc = {}  # noqa: RUF012

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        """Fonts and ticks are chosen only now. The margins and the dpi are left to the caller."""
        with styled({k: v for k, v in self.rc.items() if not k.startswith("savefig.")}):
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        with styled(self.rc), io.BytesIO() as buffer:
            self.savefig(buffer, format="png", dpi=self.dpi, metadata={"Software": None})
            return buffer.getvalue()


def draw_into(plate: Definition, target: Any, values: Mapping[str, Any]) -> dict[str, float]:
    """See `Plate.draw`."""
    if not isinstance(target, Axes | FigureBase):
        raise TypeError(f"target is a {type(target).__name__}; give one Axes, SubFigure or Figure")
    settings = Settings(values, is_default_image=is_default(plate, values))
    figure: Any = BorrowedAxes([target], inside=True) if isinstance(target, Axes) else target
    with styled(with_language_font(plate.style.rc)):
        theirs = set(target.figure.axes) - {target}
        if plate.style.captioned and figure is target:
            caption.add(target, _caption(plate, values), settings.ink)
        readout = plate.marks(plate.axes(figure, settings), settings)
        ours = [ax for ax in target.figure.axes if ax not in theirs]
        placed.keep_in_view(ours, values["edits"], settings.ink)
        for ax in ours:
            _add_fonts(ax)
            notices.outside(ax, settings.ink)
    return split_readout(readout)[0]


def _caption(plate: Definition, values: Mapping[str, Any]) -> str:
    return plate.caption if is_default(plate, values) else caption.uncited(plate.caption)


def _add_fonts(owner: Artist) -> None:
    """A user's names for columns, and the text of a user's plate, may be in any script."""
    for artist in descendants(owner):
        if isinstance(artist, Text):
            fonts.add_fallback(artist)
        elif isinstance(artist, Axis) and fonts.language_fonts():
            for tick in artist.majorTicks:
                fonts.add_fallback(tick.label1)
                fonts.add_fallback(tick.label2)


class ReusableFigure:
    """A plate's figure, in which the axes stay and only the marks are drawn again.

    The result always equals a new figure for the same settings. `still` means that it is to be
    saved, and will have no sliders.
    """

    figure: StyledFigure
    static: StaticArtists  # both are replaced whenever the axes are built again

    def __init__(self, plate: Definition, *, still: bool = False) -> None:
        self._plate, self._still, self._canvas = plate, still, FigureCanvasAgg()
        self.readout: dict[str, float] = {}
        self.note = ""
        # The settings that the axes depend on, or None if the axes cannot be used again.
        self._built_from: dict[str, Any] | None = None
        self._language = locale.current()  # of the text on those axes

    def draw(
        self, values: Mapping[str, Any], *, arrange: bool = True, held: Sequence[placed.Limits] = ()
    ) -> None:
        """Show `values`, on the old axes if no setting that they depend on has changed.

        `held` gives the limits that the panels with data points keep while those are edited.
        """
        built, self._built_from = self._built_from, None  # so a failure leads to new axes
        if self._language != locale.current():
            built, self._language = None, locale.current()
        with styled(rc := self._plate.style.full_rc(values["palette"])):
            if built is not None and all(values[name] == value for name, value in built.items()):
                self.static.restore()
                if self._mark(values, held):
                    self._built_from = built
                    return
            built = {}
            self._build(Settings(values, log=built), rc, arrange)
            if self._mark(values, held):
                self._built_from = built
            elif arrange:
                self._arrange()

    def _build(self, settings: Settings, rc: Rc, arrange: bool) -> None:
        # Legends and color bars ask for the layout engine when they are made.
        figure = self.figure = StyledFigure(figsize=self._plate.size, dpi=100, layout="constrained")
        self._canvas.figure = figure  # the canvas is reused, because it caches the sizes of texts
        figure.set_canvas(self._canvas)
        figure.rc, text, ink = rc, self._plate.caption, settings.ink
        self._caption = caption.add(figure, text, ink) if text else None
        self._axes = self._plate.axes(figure, settings)
        _add_fonts(figure)
        figure.set_layout_engine("none")  # arranged once, so that nothing shifts between frames
        if arrange and figure.axes:
            self._arrange()
        self.static = StaticArtists(figure)

    def _mark(self, values: Mapping[str, Any], held: Sequence[placed.Limits]) -> bool:
        """Draw the marks, and return whether they can be removed without leaving a trace."""
        plate = self._plate
        if self._caption and isinstance(plate.caption, caption.Cited):
            caption.write(self._caption, _caption(plate, values))
        self.static.moving.clear()
        if not (only_adds_artists := isinstance(plate.marks, OnlyAddsArtists)):
            self.static.take_snapshot()
        settings = Settings(values, is_default_image=self._still and is_default(plate, values))
        try:
            readout = plate.marks(self._axes, settings)
        except (AttributeError, TypeError) as error:
            if self._axes is None and "NoneType" in str(error):
                raise TypeError("axes returned None; end it by returning its axes") from error
            raise
        self.readout, self.note = split_readout(readout)
        if not only_adds_artists:
            _add_fonts(self.figure)
        elif fonts.language_fonts():  # the gallery's marks write only the language's own letters
            for text in (text for ax in self.figure.axes for text in ax.texts):
                fonts.add_fallback(text)
        placed.keep_in_view(self.figure.axes, values["edits"], settings.ink, held)
        for ax in self.figure.axes:
            notices.outside(ax, settings.ink)
        return only_adds_artists or not self.static.changed()

    def _arrange(self) -> None:
        if any(ax.name == "3d" for ax in self.figure.axes):
            self.figure.draw_without_rendering()  # until then its ticks are not projected
        engine = ConstrainedLayoutEngine(w_pad=0.41 * layout.em(), h_pad=0.31 * layout.em())
        with internals.cached_ticks(self.figure):
            engine.execute(self.figure)
        for ax in self.figure.axes:  # the solver's last digits differ from run to run
            managed = ax.get_in_layout()
            ax.set_position(Bbox(ax.get_position(original=True).get_points().round(9)))
            ax.set_in_layout(managed)
