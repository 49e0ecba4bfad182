"""Axes that exist already, lent to a plate that expects to make its own."""

from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np
from matplotlib.axes import Axes


class Lent:
    """Stands in for a figure. With `key`, legend entries are gathered there and not drawn."""

    def __init__(
        self, axes: Iterable[Axes], key: dict[str, Any] | None = None, *, inside: bool = False
    ) -> None:
        self.lent, self.key, self._taken = list(axes), key, False
        self.inside = inside  # whether a legend goes inside the axes, to leave room for a title

    def subplots(self, nrows: int = 1, ncols: int = 1, *, subplot_kw: Any = None, **_: Any) -> Any:
        """The lent axes, if they are as many as were asked for."""
        if self._taken or nrows * ncols != len(self.lent):
            self.subplot_mosaic()
        self._taken, properties = True, dict(subplot_kw or {})
        kind = properties.pop("projection", None) or ("polar" if properties.pop("polar", 0) else "")
        for ax in self.lent:
            if kind and kind != ax.name:
                raise ValueError(f"this plate needs an Axes made with projection={kind!r}")
            ax.set(**properties)
        return np.array(self.lent, dtype=object) if len(self.lent) > 1 else self.lent[0]

    def add_subplot(self, *place: Any, **properties: Any) -> Any:
        """The one lent axes."""
        if place not in ((), (111,), (1, 1, 1)):
            self.subplot_mosaic()
        return self.subplots(subplot_kw=properties)

    def subplot_mosaic(self, *_: Any, **__: Any) -> NoReturn:
        """No lent axes can serve."""
        raise ValueError(
            "this plate has several panels, so it needs a SubFigure and not an Axes; "
            "make one with figure.subfigures(1, 2)"
        )

    subfigures = add_gridspec = add_axes = subplot_mosaic

    def __getattr__(self, name: str) -> Any:
        return getattr(self.lent[0].figure, name)
