"""A view's settings as the part of an address after the #. It is parsed, and never run."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from .. import locale
from ..locale import N_, _
from ..plate import Choice, Plate
from ..plate.definition import after_edits
from ..plate.edits import LARGEST
from ..view import sliders

LONGEST = 30_000  # characters; some hundreds of edited points
Part = tuple[str, str]  # a setting's name, and its value as it is written

# The reason is a clause of its own, such as "the link gives N twice".
_LEFT_OUT = N_("“{part}” was left out: {reason}.")
_NOT_DRAWN = N_("“{part}” was left out: the figure cannot be drawn with it.")
_TOO_LONG = N_("All of it was left out: it is longer than {count:,} characters.")
_TWICE = N_("the link gives {name} twice")
_UNKNOWN = N_("plate {plate} has no setting {name!r}; it has: {known}")
_BAD_EDIT = N_(
    "an edit must be `add,i,x,t`, `move,i,x,t` or `remove,i`, with i among the points, "
    "and a finite x and t from {low:g} to {high:g}"
)


def write(plate: Plate, settings: Mapping[str, Any]) -> str:
    """The settings that differ from the plate's own, as in N=5&edits=move,0,0.4,1.2;remove,3."""
    pairs = {n: settings[n] for n, c in plate.controls.items() if settings[n] != c.default}
    if edits := settings.get("edits"):
        pairs["edits"] = ";".join(",".join(map(str, edit)) for edit in edits)
    return urlencode(pairs, safe=",;")


def read_valid(
    plate: Plate, text: str, check: Callable[[dict[str, Any]], None]
) -> tuple[dict[str, Any], list[str]]:
    """The settings in `text` that `check` accepts, and a sentence on each part that it refuses."""
    if len(text) > LONGEST:
        return {}, [_(_TOO_LONG, count=LONGEST)]
    kept: list[Part] = []
    faults = []

    def take(parts: list[Part]) -> None:
        try:
            check(_allowed(plate, _settings(plate, kept + parts)))
        except Exception as error:
            if half := len(parts) // 2:  # a check can be slow, and most parts are valid
                take(parts[:half])
                take(parts[half:])
            elif parts:
                part = _cut("=".join(parts[0]), 50)
                if isinstance(error, ValueError | TypeError):
                    faults.append(_(_LEFT_OUT, part=part, reason=_cut(locale.reason(error), 200)))
                else:
                    faults.append(_(_NOT_DRAWN, part=part))
        else:
            kept.extend(parts)

    take(_parts(text))
    return _settings(plate, kept), faults


def _parts(text: str) -> list[Part]:
    """Each edit is a part of its own. They come first, since the range of N depends on them."""
    pairs = parse_qsl(text, keep_blank_values=True)
    edits = [(name, edit) for name, value in pairs if name == "edits" for edit in value.split(";")]
    return edits + [(name, value) for name, value in pairs if name != "edits"]


def _settings(plate: Plate, parts: list[Part]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name, value in parts:
        control = plate.controls.get(name)
        if name == "edits":
            verb, *numbers = value.split(",")
            settings.setdefault(name, []).append((verb, *map(_number, numbers)))
        elif name in settings:
            raise ValueError(N_(_TWICE, name=name))
        elif isinstance(control, Choice):
            settings[name] = {str(choice): choice for choice in control.choices}.get(value, value)
        else:
            settings[name] = _number(value)
    return settings


def _allowed(plate: Plate, settings: dict[str, Any]) -> dict[str, Any]:
    """The same settings, or an error for a reader. The plate's own errors are for a program."""
    known = [*plate.controls, *["edits"] * plate.points.editable]
    if unknown := [name for name in settings if name not in known]:
        raise ValueError(
            N_(_UNKNOWN, plate=plate.name, name=unknown[0], known=locale.listed(known))
        )
    try:
        controls = after_edits(plate, settings)[0]
    except ValueError:
        raise ValueError(N_(_BAD_EDIT, low=-LARGEST, high=LARGEST)) from None
    for name, value in settings.items():
        if name in controls:
            sliders.checked(controls[name], name, value)
    return settings


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def _number(text: str) -> int | float | str:
    """Text that is no number stays text, to be refused by name."""
    try:
        value = float(text)
    except ValueError:
        return text
    return int(value) if value.is_integer() and abs(value) < 1e15 else value
