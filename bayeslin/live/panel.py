"""The ipywidgets front end of a view: it lays out the widgets, and carries events and frames."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import cache, partial
from typing import Any

import ipywidgets as w

from ..locale import N_, _, shown
from ..plate import Integer
from ..plate.export import FORMATS
from ..view import View
from ..view.drag_targets import drag_targets
from .relay import Relay
from .widgets import Canvas, for_control

# The labels of the buttons with these names.
_LABELS = {"Save": N_("Save"), "Copy as Python": N_("Copy as Python")}
_AUTO = {"width": "auto"}


class Panel:
    """`widgets` by control name, `buttons` by name, and `box`, which holds them and the canvas."""

    def __init__(self, view: View) -> None:
        self.view, self._known = view, view.settings  # the values that the widgets last had
        self.canvas = Canvas(**view.frame(), code_end=view.code()[1])
        self.canvas.still = f"bayeslin-still-{self.canvas.model_id}"
        self.widgets = {n: for_control(c, self._known[n]) for n, c in view.controls.items()}
        self._controls = view.controls
        # This stands between the button Save and a menu of file formats.
        self._format = w.Dropdown(options=list(FORMATS), description=_("as"), layout=_AUTO)
        self._format.style.description_width = "initial"
        clicks: dict[str, Callable[[], None]] = {n: partial(view.press, n) for n in view.buttons}
        # These two run only when Python presses the button. save_and_copy.js takes a user's click.
        clicks["Save"] = lambda: self._download(self._format.value)
        clicks["Copy as Python"] = partial(self.canvas.send, {"type": "copy"})
        labels = {name: action.label for name, action in view.buttons.items()} | _LABELS
        self.buttons = {n: w.Button(description=shown(labels[n]), layout=_AUTO) for n in clicks}
        self.box = self._lay_out()
        self._answered: list[int] = []
        self._touch_screen = False

        self._relay = Relay(self._run_tasks)
        submit = self._relay.submit
        for name, button in self.buttons.items():
            button.on_click(lambda button, task=clicks[name]: submit(task))
        for name, widget in self.widgets.items():
            widget.observe(lambda c, n=name: submit(partial(self._moved, n, c.new)), "value")
            widget.on_msg(lambda _w, m, _b, n=name: submit(partial(view.type, n, m["text"])))
        self.canvas.on_msg(lambda _w, event, _b: submit(partial(self._receive, event)))

    def show(self) -> None:
        """Bring the widgets and the picture up to the view's settings."""
        with self._relay.mute():
            before, self._controls = self._controls, self.view.controls
            for name, control in self._controls.items():
                if isinstance(control, Integer) and control != before[name]:
                    self.widgets[name].max = control.high
            for name, value in self.view.settings.items():
                # A slider that the user has moved since must not be pulled back.
                if name in self.widgets and value != self._known[name]:
                    self.widgets[name].value = self._known[name] = value
        with _one_thread()(), self.canvas.hold_sync():
            for name, value in self.view.frame().items():
                setattr(self.canvas, name, value)
            self.canvas.narrow = self.view.narrow
            if self._touch_screen:
                self.canvas.drag_targets = drag_targets(
                    self.view.figure, self.view.plate.points.editable
                )
            if self._answered:
                self.canvas.answered, self._answered = self._answered, []

    def close(self) -> None:
        """Widgets live until closed, and so do their layouts and styles."""
        for widget in list(_parts(self.box)):
            widget.close()

    def _lay_out(self) -> w.VBox:
        plate, buttons = self.view.plate, self.buttons

        def controls(folded: bool) -> list[w.DOMWidget]:
            return [self.widgets[n] for n, c in plate.controls.items() if c.folded == folded]

        front = [buttons[name] for name, action in self.view.buttons.items() if not action.folded]
        *sample, save, copy = (button for button in buttons.values() if button not in front)
        save.add_class("bayeslin-save")
        copy.add_class("bayeslin-copy")
        self._format.add_class("bayeslin-format")
        confirmation = w.Box().add_class("bayeslin-confirmation")
        folded = _row([*controls(True), _row([*sample, save, self._format, copy]), confirmation])
        folded.layout.display = "none"
        more = w.ToggleButton(description=_("More"), layout=_AUTO)
        more.observe(
            lambda c: setattr(folded.layout, "display", None if c.new else "none"), "value"
        )
        rows = [self.canvas, _row([*controls(False), _row([*front, more])]), folded]
        layout = {"max_width": f"{max(100 * plate.size[0], 700):.0f}px"}
        return w.VBox(rows, layout=layout).add_class("bayeslin-view")

    def _moved(self, name: str, value: Any) -> None:
        self._known[name] = value
        self.view.set({name: value})

    def _receive(self, event: dict[str, Any]) -> None:
        self._answered.append(event["id"])
        if event["type"] == "save":
            self._download(event["kind"], request=event["id"])
        elif event["type"] == "page":
            self.view.follow_page(event["dark"])
        elif event["type"] == "screen":
            self._touch_screen |= event["touch"]
            self.view.follow_width(event["narrow"])
        elif event["type"] != "ping":
            self.view.point(event)

    def _download(self, kind: str, **sender: int) -> None:
        name, content = self.view.file(kind)
        self.canvas.send({"type": "download", "name": name, **sender}, [content])

    def _run_tasks(self, tasks: Iterable[Callable[[], None]]) -> None:
        """Do everything that the browser asked for, and then draw only the result."""
        for task in tasks:
            with self.view.reporting():
                task()
        self.show()


@cache
def _one_thread() -> Callable[[], Any]:
    """BLAS threads spin after even a tiny product, on the cores that the browser needs."""
    if sys.platform == "emscripten":  # Pyodide has no threads
        return nullcontext
    from threadpoolctl import ThreadpoolController

    return partial(ThreadpoolController().select(user_api="blas").limit, limits=1)


def _parts(widget: w.Widget) -> Iterator[w.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _parts(child)
    yield from (getattr(widget, part) for part in ("layout", "style") if hasattr(widget, part))


def _row(children: list[w.DOMWidget]) -> w.Box:
    return w.Box(children, layout={"flex_flow": "row wrap"})
