"""A plate in use. It takes settings, pointer events and button presses, and gives frames."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Any

from .. import locale
from ..locale import N_, _, shown
from ..plate import Plate, Seed, Settings, Slider, export, placed
from ..plate.controls import Control
from ..plate.definition import Action, OnlyAddsArtists, after_edits, resolve
from ..plate.drawing import ReusableFigure, StyledFigure
from ..plate.readout import describe
from ..plate.style import ink_for, styled
from . import contrast, keys, sliders
from .layers import Layers
from .pointer import Pointer

_NARROWEST = 5.6  # inches; on a phone the smallest text is then about 10 pixels high


class View:
    """Changes are cheap, and only `frame` draws, so many changes in a row cost one picture."""

    def __init__(
        self,
        plate: Plate,
        settings: Mapping[str, Any],
        *,
        dark: bool = False,
        narrow: bool = False,
        variable: str = "plate",
    ) -> None:
        """`variable` is what `code` calls a plate that is not the gallery's."""
        self.plate, self._variable = plate, variable
        self._values, self._defaults = resolve(plate, settings), resolve(plate, {})
        self.start = self.settings  # where Reset returns to
        self.failure: Exception | None = None  # why the picture is not that of the settings
        self._layers = Layers()
        self._drawn: dict[str, Any] | None = None
        self._held: list[placed.Limits] = []
        self._picture: dict[str, Any] = {}
        self._note = self._error = ""
        self._typing, self._dark = False, dark
        self._needs_light = False  # whether the plate has colors that a dark background hides
        self._lay_out(narrow)
        self._draw()
        if self.failure:
            raise self.failure

    @property
    def settings(self) -> dict[str, Any]:
        """The current settings, as `plate.figure` takes them."""
        edits = {"edits": self._values["edits"]} if self._values["edits"] else {}
        return {name: self._values[name] for name in self.plate.controls} | edits

    @property
    def controls(self) -> Mapping[str, Control]:
        """The plate's controls, with ranges that follow the points added and removed."""
        return after_edits(self.plate, self._values)[0]

    @property
    def readout(self) -> dict[str, float]:
        """The numbers under the picture; empty if it could not be drawn."""
        self._draw()
        return {} if self.failure else copy(self.drawing.readout)

    @property
    def figure(self) -> StyledFigure:
        """The figure as it was last drawn."""
        return self.drawing.figure

    @property
    def buttons(self) -> dict[str, Action]:
        """The buttons, by the names that `press` takes."""
        reset = Action(N_("Reset"), lambda s: (self._changes_to(self.start), ""))
        buttons = {**self.plate.actions, "Reset": reset}
        if any(isinstance(control, Seed) for control in self.plate.controls.values()):
            buttons["New sample"] = Action(N_("New sample"), self._next_seeds, folded=True)
        return buttons

    def code(self) -> tuple[str, str]:
        """One line of Python that restores this view: the part that changes, and the rest."""
        data = self.plate.points.data
        return self._call(), f", data={data.literal()})" if data is not None else ")"

    def set(self, changes: Mapping[str, Any]) -> None:
        """Change some settings, or raise an error and change none."""
        self._values = resolve(self.plate, self.settings | dict(changes))
        self._note, self._error, self._typing, self._held = "", "", False, []

    def go(self, settings: Mapping[str, Any]) -> None:
        """Take these settings, and the defaults for all others except the palette."""
        self.set(self._changes_to(settings))

    def type(self, name: str, text: str) -> None:
        """Take the text that was typed beside a slider."""
        control = self.controls[name]
        assert isinstance(control, Slider)
        self.set({name: sliders.number(control, text)})

    def press(self, name: str) -> None:
        """Do the action of one of the `buttons`."""
        changes, note = self.buttons[name].run(Settings(self._values))
        self.set(changes)
        self._note = note

    def point(self, event: Mapping[str, Any]) -> None:
        """Take a pointer or key event from pointer.js."""
        if event["type"] != "move":
            self._draw()  # it must find the points where they now are
        if self.failure:
            return
        if event["type"] == "key":
            self._edit(self._keys.handle(event["key"], event.get("far", False), self._values))
            self._typing = True
        elif changes := self._pointer.handle(event, self._values):
            self._edit(changes)

    def follow_page(self, dark: bool) -> None:
        """On a dark page the dark palette replaces the book's, except in a saved file."""
        if dark != self._dark:
            self._dark, self._drawn = dark, None

    def follow_width(self, narrow: bool) -> None:
        """In a narrow window the panels go under one another, except in a saved file."""
        if narrow != self.narrow:
            self._lay_out(narrow)

    def file(self, kind: str) -> tuple[str, bytes]:
        """The name and content of the picture as a png, svg or pdf file."""
        name = f"{export.file_stem(self.plate.name)}.{kind}"
        return name, export.render(self.plate.figure(**self.settings), kind)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show any error in the next frame. An event from the page has no caller to raise it to."""
        try:
            yield
        except Exception as error:
            self._error = locale.reason(error) if type(error) is ValueError else _named(error)

    def frame(self) -> dict[str, Any]:
        """All that canvas.js shows. After a failure the picture is the last good one."""
        self._draw()
        base = {"code": self._call(), "stale": bool(self.failure), "dark": self._dark}
        base |= self._picture
        if self.failure:
            return base | {"error": _named(self.failure), "readout": "", "note": "", "cursor": []}
        cursor, chosen = self._keys.cursor()
        numbers, keys_shown = self.drawing.readout, self.plate.style.readout
        if keys_shown is not None:
            numbers = {key: numbers[key] for key in keys_shown if key in numbers}
        remarks = locale.sentences(chosen if self._typing else "", self.drawing.note)
        return base | {
            "error": self._error,
            "readout": describe(numbers, self.plate.labels),
            "note": shown(self._note) or remarks.strip(),
            "cursor": cursor,
        }

    def _lay_out(self, narrow: bool) -> None:
        plate, (width, height) = self.plate, self.plate.size
        if narrow and (plate.stacked or width > _NARROWEST):
            plate = replace(plate, size=plate.stacked or (_NARROWEST, min(height, _NARROWEST)))
        self.narrow, self.drawing = narrow, ReusableFigure(plate)
        self._pointer, self._keys = Pointer(plate, self.drawing), keys.Keys(self.drawing)
        self._drawn, self._held = None, []

    def _edit(self, changes: Mapping[str, Any]) -> None:
        """While points are added and moved, the axes hold still, so each stays where it was put."""
        held = self._held
        self.set(changes)
        if not changes:
            self._held = held
        elif changes.get("edits") and changes["edits"][-1][0] != "remove":
            self._held = placed.limits(self.figure.axes)

    def _draw(self) -> None:
        if self._drawn is self._values:
            return
        self._drawn, self.failure = self._values, None
        try:
            backdrop, frame = self._record()
            self._picture = {
                "size": list(map(float, self.figure.bbox.size)),
                "backdrop": backdrop,
                "frame": frame,
                "description": shown(
                    self.plate.description or self.plate.caption or self.plate.name
                ),
                "hint": self._pointer.hint(),
                "key_help": _(keys.HELP) if self.plate.points.editable else "",
            }
        except Exception as error:
            self.failure = error

    def _record(self) -> tuple[bytes, bytes]:
        plate = self.plate
        darkened = self._dark and self._values["palette"] == "book" and not self._needs_light
        values = self._values | {"palette": "dark"} if darkened else self._values
        with styled(plate.style.full_rc(values["palette"])):
            self.drawing.draw(values, held=self._held)
            own_colors = not isinstance(plate.marks, OnlyAddsArtists) or plate.style.rc
            if darkened and own_colors and contrast.too_dark(self.figure, ink_for("dark")):
                # This is never undone, or the background could flash as a slider moves.
                self._needs_light = True
                return self._record()
            return self._layers.record(self.drawing.static)

    def _call(self) -> str:
        always = self.plate.points.tuned  # their defaults depend on the other settings
        given = {n: v for n, v in self.settings.items() if n in always or v != self._defaults[n]}
        arguments = "".join(f", {name}={value!r}" for name, value in given.items())
        imports = "from bayeslin import gallery; " * bool(self.plate.source)
        imports += getattr(self.plate.points.data, "imports", "")
        call = f"explore({self.plate.source or self._variable}{arguments}"
        return f"{imports}from bayeslin.live import explore; {call}"

    def _changes_to(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        values = resolve(self.plate, settings)
        return {name: values[name] for name in {*self.settings, *settings} - {"palette"}}

    def _next_seeds(self, s: Settings) -> tuple[dict[str, Any], str]:
        seeds = {name: c for name, c in self.plate.controls.items() if isinstance(c, Seed)}
        return {name: (getattr(s, name) + 1) % (c.high + 1) for name, c in seeds.items()}, ""


def _named(error: Exception) -> str:
    return f"{type(error).__name__}: {locale.reason(error)}"
