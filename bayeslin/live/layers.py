"""Split a sheet into a backdrop that rarely changes and a frame that is sent every time."""

from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..plate.sheet import Sheet
from .recorder import Recorder


class Layers:
    """Ticks, labels and legends cost most of a redraw, so they are recorded once and kept."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._recorder = sheet, Recorder(sheet.figure)
        self._fixed: set[Artist] | None = None
        self._kept: dict[Artist, tuple[Any, bytes]] = {}

    def record(self) -> tuple[bytes, bytes]:
        """The backdrop and the frame, for the sheet as it now stands."""
        figure, fixed = self._sheet.figure, self._sheet.fixed
        if fixed is not self._fixed:
            self._fixed, self._kept = fixed, {}
        backdrop = [self._keep(figure.patch)]
        frame: list[bytes] = []
        for ax in filter(Artist.get_visible, figure.axes):
            content = self._content(ax)
            backdrop.append(self._furniture(ax, content))
            moves = not fixed.issuperset(content)
            (frame if moves else backdrop).extend(map(self._keep, content))
        for child in figure.get_children():
            if child is not figure.patch and not isinstance(child, Axes):
                (backdrop if child in fixed else frame).append(self._keep(child))
        return b"".join(backdrop), b"".join(frame)

    def _keep(self, artist: Artist) -> bytes:
        """A mark is recorded now; a fixed artist only if it or its axes' limits have changed."""
        if artist not in self._sheet.fixed:
            return self._recorder.record(artist)
        if artist.stale or artist not in self._kept:
            self._kept[artist] = None, self._recorder.record(artist)
            artist.stale = False  # an empty text would otherwise stay stale for ever
        return self._kept[artist][1]

    def _content(self, ax: Axes) -> list[Artist]:
        """What lies inside the axes, in the order that matplotlib draws it."""
        titles = {child for child in ax.get_children() if type(child) is Text} - set(ax.texts)
        furniture = {ax.patch, ax.xaxis, ax.yaxis, *titles}
        if not (ax.axison and ax.get_frame_on()):
            furniture.update(ax.spines.values())
        children = [child for child in ax.get_children() if child not in furniture]
        return sorted(filter(Artist.get_visible, children), key=Artist.get_zorder)

    def _furniture(self, ax: Axes, content: list[Artist]) -> bytes:
        titles = ax.get_title("left"), ax.get_title(), ax.get_title("right")
        state = ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel(), titles
        if ax not in self._kept or self._kept[ax][0] != state:
            for artist in content:
                artist.set_visible(False)  # this also marks it stale, so it is recorded again
            try:
                self._kept[ax] = state, self._recorder.record(ax)
            finally:
                for artist in content:
                    artist.set_visible(True)
        return self._kept[ax][1]
