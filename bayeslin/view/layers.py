"""Split a sheet into a backdrop that rarely changes and a frame that is sent every time."""

from collections.abc import Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import FigureBase
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.spines import Spine
from matplotlib.text import Text

from ..plate import measure
from ..plate.furniture import Furniture
from .recorder import Box, Recorder, Recording


class Layers:
    """Ticks, labels and legends cost most of a redraw, so they are recorded once and kept."""

    def __init__(self) -> None:
        self._furniture: Any = None
        self._kept: dict[Artist, tuple[Any, Recording]] = {}
        self._multipliers: dict[Axes, str] = {}

    def record(self, furniture: Furniture) -> tuple[bytes, bytes]:
        """The backdrop and the frame, for the furniture's figure as it now stands."""
        if furniture is not self._furniture:
            self._furniture, self._kept, self._multipliers = furniture, {}, {}
        self._recorder = measure.shared(Recorder, furniture.figure.dpi)
        with self._recorder.turned_to(furniture.figure):
            return self._split(furniture)

    def _split(self, furniture: Furniture) -> tuple[bytes, bytes]:
        limits = [ax.viewLim.get_points().tobytes() for ax in self._furniture.axes]
        backdrop, frame = [], []
        covered: set[Box] = set()
        for artist, ground in self._pieces(self._furniture.figure, limits):
            moves = ground is None or artist not in self._furniture
            if moves:
                recording = self._recorder.record(artist)
            elif artist in self._kept and self._kept[artist][0] == ground:
                recording = self._kept[artist][1]
            else:
                recording = self._recorder.record(artist)
                self._kept[artist] = ground, recording
            if not recording.operations:
                continue
            # An axis that zooms would repaint the whole backdrop; and what lies over a part of
            # the frame must be painted after it.
            moves = moves or artist in furniture.moving
            if moves or any(_overlap(recording.box, box) for box in covered):
                frame.append(recording.operations)
                covered.update([] if isinstance(artist, Spine) else [recording.box])
            else:
                backdrop.append(recording.operations)
        return b"".join(backdrop), b"".join(frame)

    def _pieces(self, owner: Any, limits: list[bytes]) -> Iterator[tuple[Artist, Any]]:
        """The artists in matplotlib's order, each with what its look depends on, if known."""
        children = [c for c in owner.get_children() if c.get_visible() and c is not owner.patch]
        children = [c for c in children if type(c) is not Text or c.get_text()]
        place: Any = ()
        if isinstance(owner, Axes):
            locator: Any = owner.get_axes_locator()
            owner.apply_aspect(locator(owner, self._recorder) if locator else None)
            place = owner.bbox.get_points().tobytes()
            framed = owner.axison and owner.get_frame_on()
            hidden = (Spine,) * (not framed) + (Axis,) * (not owner.axison)
            children = [child for child in children if not isinstance(child, hidden)]
        if not place or framed:
            yield owner.patch, place
        for child in sorted(children, key=Artist.get_zorder):
            if isinstance(child, FigureBase) or type(child) is Axes:
                yield from self._pieces(child, limits)
            elif child not in self._furniture or isinstance(child, Axes):  # polar, 3-D and the like
                yield child, None
            elif place:
                yield child, self._ground(child, owner, place, limits)
            else:
                yield (
                    child,
                    child.get_text()
                    if type(child) is Text
                    else ()
                    if type(child) is Legend
                    else limits,
                )

    def _ground(self, artist: Artist, ax: Axes, place: bytes, limits: list[bytes]) -> Any:
        if isinstance(artist, Legend):
            if vars(artist)["_loc_real"] == 0:  # "best" avoids the marks
                return None
            return place, artist.get_bbox_to_anchor().get_points().tobytes()
        if type(artist) is Line2D and artist.get_transform() is ax.transData:
            return place, limits[self._furniture.axes.index(ax)]
        if isinstance(artist, Spine) and _at_edge(artist):
            return place
        if isinstance(artist, Axis) and all(map(_at_edge, ax.spines.values())):
            return place, tuple(artist.get_view_interval())
        if type(artist) is Text and artist not in ax.texts:  # a title steps over a multiplier
            multiplier = ax.yaxis.offsetText.get_text()
            if self._multipliers.get(ax) != multiplier:
                self._multipliers[ax] = multiplier
                ax.get_tightbbox(self._recorder, bbox_extra_artists=[])
            return place, multiplier
        return limits


def _at_edge(spine: Spine) -> bool:
    return spine.get_position()[0] == "outward" and spine.get_bounds() is None


def _overlap(a: Box, b: Box) -> bool:
    """Ticks only touch their axes, to within rounding."""
    return min(b[2] - a[0], a[2] - b[0], b[3] - a[1], a[3] - b[1]) > 0.05
