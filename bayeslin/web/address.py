"""A view's settings as the part of an address after the #. It is parsed, and never run."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..plate import Choice, Plate

LONGEST = 30_000  # characters; some hundreds of edited points


def write(plate: Plate, settings: Mapping[str, Any]) -> str:
    """The settings that differ from the plate's own, as in N=5&edits=move,0,0.4,1.2;remove,3."""
    pairs = {n: settings[n] for n, c in plate.controls.items() if settings[n] != c.default}
    if edits := settings.get("edits"):
        pairs["edits"] = ";".join(",".join(map(str, edit)) for edit in edits)
    return urlencode(pairs, safe=",;")


def read(plate: Plate, text: str) -> dict[str, Any]:
    """The settings in `text`. Their names and ranges are left to the plate's own checks."""
    if len(text) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST:,} characters")
    settings: dict[str, Any] = {}
    for name, value in parse_qsl(text, keep_blank_values=True):
        control = plate.controls.get(name)
        if name in settings:
            raise ValueError(f"it gives {name} twice")
        if name == "edits":
            parts = (edit.split(",") for edit in value.split(";"))
            settings[name] = [(verb, *map(_number, numbers)) for verb, *numbers in parts]
        elif isinstance(control, Choice):
            settings[name] = {str(choice): choice for choice in control.choices}.get(value, value)
        else:
            settings[name] = _number(value)
    return settings


def _number(text: str) -> int | float | str:
    """Text that is no number stays text, for the plate to refuse by name."""
    try:
        value = float(text)
    except ValueError:
        return text
    return int(value) if value.is_integer() and abs(value) < 1e15 else value
