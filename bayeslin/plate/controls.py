"""Descriptions of controls. They hold no widget, so a figure can be drawn without one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from ..locale import N_, shown


@dataclass(frozen=True)
class Slider:
    """A control for a real number.

    Parameters
    ----------
    label : str
        The text that is shown beside the control.
    default, low, high : float
        The starting value, and the two ends.
    log : bool, default False
        Whether the slider has a logarithmic scale.
    folded : bool, default False
        Whether the control is hidden until the reader presses **More**.

    Examples
    --------
    >>> from bayeslin.plate import Slider
    >>> Slider("α", 1, 0.01, 100, log=True).spread(3)
    [0.01, 1.0, 100.0]
    """

    label: str
    default: float
    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    folded: bool = False

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise ValueError(f"the slider {self.label} needs its low end below its high end")
        if self.log and self.low <= 0:
            raise ValueError(f"the logarithmic slider {self.label} needs a positive lower end")
        self.check(f"the default of {self.label}", self.default)

    def check(self, name: str, value: Any) -> float:
        """Check a value, and raise an error that says what is allowed if it is not.

        Parameters
        ----------
        name : str
            What an error calls the value.
        value : object
            The value to check.

        Returns
        -------
        number
            The value as this control holds it.
        """
        allowed = f"{name} must be a number from {self.low:g} to {self.high:g}, not {value!r}"
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(allowed)
        number = float(value)
        nearest = min(max(number, self.low), self.high)
        if not abs(number - nearest) <= 1e-12 * abs(nearest):  # a browser's 10 ** x is not exact
            raise ValueError(allowed)
        return float(nearest)

    def spread(self, count: int) -> list[Any]:
        """Make even steps from one end to the other.

        Parameters
        ----------
        count : int
            The number of steps.

        Returns
        -------
        list
            The values.
        """
        return (np.geomspace if self.log else np.linspace)(self.low, self.high, count).tolist()

    def text(self, value: float) -> str:
        """Write a value as it is shown.

        Parameters
        ----------
        value : float
            A value of this control.

        Returns
        -------
        str
            The text.
        """
        return f"{value:g}"

    @property
    def calendar(self) -> dict[str, Any] | None:
        """If the values are years that are shown as dates, what slider.js needs to show them."""
        return None


@dataclass(frozen=True)
class Integer(Slider):
    """A control for a whole number.

    Parameters
    ----------
    label : str
        The text that is shown beside the control.
    default, low, high : int
        The starting value, and the two ends.
    log : bool, default False
        Whether the slider has a logarithmic scale.
    folded : bool, default False
        Whether the control is hidden until the reader presses **More**.

    Examples
    --------
    >>> from bayeslin.plate import Integer
    >>> Integer("degree", 3, 0, 9).check("degree", 4.0)
    4
    """

    def check(self, name: str, value: Any) -> int:
        number = super().check(name, value)
        if number != int(number):
            raise ValueError(
                f"{name} must be a whole number from {self.low} to {self.high}, not {value!r}"
            )
        return int(number)

    def spread(self, count: int) -> list[Any]:
        return sorted({round(value) for value in super().spread(count)})


class PointCount(Integer):
    """How many data points are shown. Adding or removing a point changes its value and range."""


@dataclass(frozen=True)
class Seed(Integer):
    """A control for the seed of a random sample. It adds a **New sample** button.

    Parameters
    ----------
    label, default, low, high, log, folded : optional
        As for `Integer`. By default the seed starts at 0, and is under **More**.

    Examples
    --------
    >>> from bayeslin.plate import Seed
    >>> Seed().default
    0
    """

    label: str = N_("sample")
    default: float = 0
    low: float = 0
    high: float = 9999
    _: KW_ONLY
    folded: bool = True


@dataclass(frozen=True)
class Choice:
    """A menu of names or numbers.

    Parameters
    ----------
    label : str
        The text that is shown beside the control.
    default : str or number
        The starting value.
    choices : sequence
        All the values.
    labels : dict, optional
        The text that the menu shows for a value, if that is not the value itself.
    folded : bool, default False
        Whether the control is hidden until the reader presses **More**.

    Examples
    --------
    >>> from bayeslin.plate import Choice
    >>> Choice("basis", "gaussian", ["gaussian", "sigmoid"]).choices
    ('gaussian', 'sigmoid')
    """

    label: str
    default: Any
    choices: Sequence[Any]
    _: KW_ONLY
    labels: Mapping[Any, str] = field(default_factory=dict, hash=False)
    folded: bool = False

    def __post_init__(self) -> None:
        plain = tuple(c.item() if isinstance(c, np.generic) else c for c in self.choices)
        for choice in plain:
            if not isinstance(choice, str | int | float | None):
                raise TypeError(
                    f"the choices of {self.label} hold a {type(choice).__name__}; "
                    "give names or numbers, and look the rest up in marks"
                )
        object.__setattr__(self, "choices", plain)
        self.check(f"the default of {self.label}", self.default)

    def check(self, name: str, value: Any) -> Any:
        """Check a value, and raise an error that lists the choices if it is not among them.

        Parameters
        ----------
        name : str
            What an error calls the value.
        value : object
            The value to check.

        Returns
        -------
        str or number
            The choice.
        """
        if not isinstance(value, str | Real | None) or value not in self.choices:
            listed = ", ".join(map(str, self.choices))
            raise ValueError(f"{name} must be one of {listed}, not {value!r}")
        return self.choices[self.choices.index(value)]

    def spread(self, count: int) -> list[Any]:
        """List every choice.

        Parameters
        ----------
        count : int
            Ignored; a `Slider` needs it.

        Returns
        -------
        list
            The choices.
        """
        return list(self.choices)

    def text(self, value: Any) -> str:
        """Write a value as the menu shows it.

        Parameters
        ----------
        value : str or number
            One of the choices.

        Returns
        -------
        str
            The text.
        """
        return shown(self.labels.get(value, str(value)))


Control = Slider | Choice
