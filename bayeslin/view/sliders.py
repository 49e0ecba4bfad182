"""The description of a slider for slider.js, and reading the text that is typed beside it."""

import math
import re
from typing import Any

from .. import locale
from ..locale import N_
from ..plate import Choice, Integer, Slider
from ..plate.controls import Control

_COMMA = N_(
    "{name} was not set to “{text}”: a comma can mean thousands or decimals, so write 10000 or 0.5"
)
_NO_NUMBER = N_("{name} was not set: “{text}” is not a number")
_IN_RANGE = N_("{name} must be a number from {low:g} to {high:g}, not {value!r}")
_WHOLE = N_("{name} must be a whole number from {low} to {high}, not {value!r}")
_DATE = N_("{name} must be a date from {low} to {high}, not {value!r}")
_ONE_OF = N_("{name} must be one of {choices}, not {value!r}")
# A Chinese input method types full-width characters, and its own full stop for a decimal point.
_PLAIN = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)} | {ord("。"): ".", ord("−"): "-"}


def scale(control: Slider) -> dict[str, Any]:
    """`min`, `max`, `step` and any `calendar`. On a logarithmic slider they are powers of ten."""
    low, high = control.low, control.high
    if isinstance(control, Integer):
        return {"min": low, "max": high, "step": 1}
    if control.log:
        low, high = math.log10(low), math.log10(high)
    rough = (high - low) / 100
    power = 10.0 ** math.floor(math.log10(rough))
    return {
        "min": low,
        "max": high,
        "step": power * max(k for k in (1, 2, 5) if k <= rough / power + 1e-9),
    } | ({"calendar": control.calendar} if control.calendar else {})


def number(control: Slider, text: str) -> float:
    """The value that `text` means, or an error that says why it was not taken."""
    label, plain = control.label, text.translate(_PLAIN)
    if control.calendar and not re.fullmatch(r"\s*\d+\.?\d*\s*", plain):
        return checked(control, label, plain)
    if "," in plain:
        raise ValueError(N_(_COMMA, name=label, text=text))
    try:
        value = float(plain)
    except ValueError:
        raise ValueError(N_(_NO_NUMBER, name=label, text=text)) from None
    whole = value.is_integer() and abs(value) < 1e15
    return checked(control, label, int(value) if whole else value)


def checked(control: Control, name: str, value: str | float) -> Any:
    """Like `control.check`, for a value that a reader wrote: the error can be translated."""
    try:
        return control.check(name, value)
    except (TypeError, ValueError):
        if refusal := _refusal(control, name, value):
            raise ValueError(refusal) from None
        raise  # a user's own kind of control may refuse more


def _refusal(control: Control, name: str, value: str | float) -> str:
    if isinstance(control, Choice):
        return N_(_ONE_OF, name=name, value=value, choices=locale.listed(control.choices))
    low, high = control.low, control.high
    if control.calendar:
        return N_(_DATE, name=name, value=value, low=control.text(low), high=control.text(high))
    if isinstance(value, str) or not low <= value <= high:
        return N_(_IN_RANGE, name=name, value=value, low=low, high=high)
    if isinstance(control, Integer) and value != int(value):
        return N_(_WHOLE, name=name, value=value, low=low, high=high)
    return ""
