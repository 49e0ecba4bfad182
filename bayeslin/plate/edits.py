"""Changes made by hand to a plate's sequence of points.

An edit is ("add", i, x, t), ("move", i, x, t) or ("remove", i), where i is a place in the
sequence. Keeping the changes, not the points, lets the N slider go on working.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Edit = tuple[Any, ...]
Array = NDArray[np.float64]


def check_edits(edits: Iterable[Edit], count: int) -> tuple[tuple[Edit, ...], int]:
    """The edits in plain form, and how many points they leave of `count`."""
    checked = []
    for edit in edits:
        match edit:
            case ("add", int(i), int() | float(), int() | float()) if 0 <= i <= count:
                count += 1
            case ("move", int(i), int() | float(), int() | float()) if 0 <= i < count:
                pass
            case ("remove", int(i)) if 0 <= i < count:
                count -= 1
            case _:
                raise ValueError(
                    f"edits holds {edit!r}; give ('add', i, x, t), ('move', i, x, t) or "
                    f"('remove', i), with i among the {count} points"
                )
        if not np.isfinite(edit[2:]).all():
            raise ValueError(f"edits holds {edit!r}; give a finite x and t")
        checked.append((*edit[:2], *map(float, edit[2:])))
    return tuple(checked), count


def apply_edits(x: Array, t: Array, edits: Iterable[Edit]) -> tuple[Array, Array]:
    """The sequence after the edits."""
    points = np.column_stack([x, t])
    for verb, i, *point in edits:
        if verb == "add":
            points = np.insert(points, i, point, axis=0)
        elif verb == "move":
            points[i] = point
        else:
            points = np.delete(points, i, axis=0)
    return points[:, 0], points[:, 1]
