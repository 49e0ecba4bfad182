"""Measuring a text once. matplotlib would do so for each figure, and many times in a layout."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import product
from typing import Any, TypeVar

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

Renderer = TypeVar("Renderer")
_TYPE = [key for key in mpl.rcParamsDefault if key.split(".")[0] in ("font", "mathtext", "text")]
_TICKING = [name for name in ("_update_ticks", "_get_ticklabel_bboxes") if hasattr(Axis, name)]


def shared(make: Callable[[float], Renderer], dpi: float) -> Renderer:
    """`make(dpi)`. Sizes are remembered by renderer, so one serves wherever type is set alike."""
    setting = repr([dict.__getitem__(mpl.rcParams, key) for key in _TYPE])
    return _kept(make, dpi, setting, len(fontManager.ttflist))


def gauge(dpi: float) -> RendererAgg:
    """It measures as a PNG's renderer does, and has no pixels to draw on."""
    return RendererAgg(1, 1, dpi)


@contextmanager
def ticks_held(figure: Figure) -> Iterator[None]:
    """Meanwhile an axis finds and measures its ticks again only if its place or limits change."""
    held = [axis for ax in figure.axes if type(ax) is Axes for axis in (ax.xaxis, ax.yaxis)]
    for axis, name in product(held, _TICKING):
        vars(axis)[name] = partial(_again_if_moved, axis.axes, getattr(axis, name), [])
    try:
        yield
    finally:
        for axis, name in product(held, _TICKING):
            del vars(axis)[name]


def _again_if_moved(ax: Axes, method: Any, last: list[Any], *given: Any, **more: Any) -> Any:
    place = ax.bbox.get_points().tobytes(), ax.viewLim.get_points().tobytes()
    if not last or last[0] != place:
        last[:] = place, method(*given, **more)
    return last[1]


@lru_cache(maxsize=16)
def _kept(make: Any, dpi: float, *_: Any) -> Any:
    return make(dpi)
