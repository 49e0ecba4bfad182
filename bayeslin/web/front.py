"""One figure on a web page: events in as JSON, and frames out."""

import json
from collections.abc import Mapping
from typing import Any

from .. import locale
from ..locale import _, shown
from ..plate import Choice, Integer, Plate
from ..plate.controls import Control
from ..plate.definition import point_counts
from ..view import View, sliders
from ..view.drag_targets import drag_targets
from . import address, still


class FrontEnd:
    """`recipe` is the lesson's own Python, ending on its `explore` call. It comes from the site."""

    def __init__(self, recipe: str, narrow: bool = False, dark: bool = False) -> None:
        exec(recipe, {"explore": self._explore})
        self._backdrop = b""
        self.view = View(self.plate, self._start, dark=dark, narrow=narrow)

    def _explore(self, plate: Plate, *, data: Any = None, **settings: Any) -> None:
        self.plate, self._start = plate.with_data(data, settings), settings

    def describe(self) -> dict[str, Any]:
        """What the page needs to lay out the controls."""
        return {
            "controls": {name: _described(c) for name, c in self.view.controls.items()},
            "buttons": [(n, shown(a.label), a.folded) for n, a in self.view.buttons.items()],
            "code_end": self.view.code()[1],
        }

    def state(self) -> dict[str, Any]:
        """A frame, and what the controls and the address should show with it."""
        view, editable = self.view, self.plate.points.editable
        return view.frame() | {
            "drag_targets": [] if view.failure else drag_targets(view.figure, editable),
            "settings": view.settings,
            "maxima": {name: c.high for name, c in point_counts(view.controls).items()},
            "address": address.write(self.plate, view.settings),
        }

    def handle(self, events: str) -> list[str | bytes]:
        """Take a list of events, and draw only their outcome.

        Gives the state as JSON, the frame, the backdrop if it has changed, and any saved files.
        """
        saved: list[tuple[str, bytes]] = []
        given, answered, refusal = json.loads(events), [], ""
        for event in given:
            answered += [event["id"]] if "id" in event else []
            with self.view.reporting():
                try:
                    self._take(event, saved)
                except ValueError as error:
                    refusal = locale.reason(error)  # the view forgets it at the next change
                    raise
        state: dict[str, Any] = self.state()
        state |= {"answered": answered, "files": [name for name, data in saved]}
        if any(event["type"] == "embed" for event in given) and not state["stale"]:
            state["embedded"] = still.for_embedding(self.view) | {"address": state["address"]}
        state["error"] = state["error"] or refusal
        frame, backdrop = state.pop("frame"), state.pop("backdrop")
        fresh, self._backdrop = backdrop != self._backdrop, backdrop
        return [json.dumps(state), frame, backdrop * fresh, *(data for name, data in saved)]

    def _take(self, event: Mapping[str, Any], saved: list[tuple[str, bytes]]) -> None:
        match event["type"]:
            case "save":
                saved.append(self.view.file(event["kind"]))
            case "set":
                self.view.set({event["name"]: event["value"]})
            case "typed":
                self.view.type(event["name"], event["text"])
            case "press":
                self.view.press(event["name"])
            case "page":
                self.view.follow_page(event["dark"])
            case "shape":
                self.view.follow_width(event["narrow"])
            case "address":
                self._follow(event["text"])
            case "ping" | "embed":
                pass
            case _:
                self.view.point(event)

    def _follow(self, link: str) -> None:
        """Show the valid parts of a link's view, and let Reset return to them."""
        settings, faults = address.read_valid(self.plate, link, self._show)
        if faults:  # the last settings that were tried may have been refused
            self._show(settings)
        self.view.start = self.view.settings
        if faults:
            more = _("Other parts left out: {count}.", count=len(faults) - 2) if faults[2:] else ""
            raise ValueError(locale.sentences(_("This link is damaged."), *faults[:2], more))

    def _show(self, settings: Mapping[str, Any]) -> None:
        """Draw these settings with the defaults for the rest, or raise the reason why not."""
        view = self.view
        view.go(settings)
        view.set({"palette": settings.get("palette", self.plate.controls["palette"].default)})
        if not view.readout and view.failure:
            raise view.failure


def _described(control: Control) -> dict[str, Any]:
    common = {"description": shown(control.label), "folded": control.folded}
    if isinstance(control, Choice):
        return common | {
            "choices": control.choices,
            "labels": [*map(control.text, control.choices)],
        }
    kind = {"integer": isinstance(control, Integer), "base": 10 * control.log}
    return common | sliders.scale(control) | kind
