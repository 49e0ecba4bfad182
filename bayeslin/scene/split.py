"""For the plates that split a data set at some value of x."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..locale import Message
from ..plate import Plate, Slider
from ..plate.controls import Control
from .date_slider import along_x
from .user_data import UserData


def slider(label: str, data: UserData, fraction: float) -> Slider:
    """A slider that always has a point on each side, and starts after `fraction` of the points."""
    if len(places := np.unique(data.x)) < 2:
        raise ValueError("x has only one value, so the data cannot be split; give at least two")
    low, high = float(places[:2].mean()), float(places[-1])
    return along_x(Slider(label, max(low, float(np.quantile(data.x, fraction))), low, high), data)


def adapt(
    controls: Callable[[UserData], dict[str, Control]], caption: str, plate: Plate, data: Any
) -> Plate:
    """`plate` for `data`. `caption` replaces the plate's own, which credits the bundled data."""
    points = replace(plate.points, data=UserData.of(data))
    caption = caption if isinstance(plate.caption, Message) else plate.caption
    return replace(plate, controls=controls(points.data), points=points, caption=caption)
