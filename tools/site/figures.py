"""Each figure's pictures and recorded frames, wide and narrow, light and dark; and its markup."""

import base64
import functools
import gzip
import json
import re
from concurrent.futures import ProcessPoolExecutor
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from bayeslin import files, gallery, locale, set_language
from bayeslin.locale import N_, _
from bayeslin.plate import Integer, Plate, Slider
from bayeslin.web import still
from bayeslin.web.front import FrontEnd

from . import ROOT, archives, cache, wheels

STEPS = 15
_RECORDED = "size", "drag_targets", "readout", "note", "code", "error", "stale"
_STACKED = N_("On this screen, what the text puts on the left is at the top.")
_UNSCRIPTED = N_(
    "The controls of this figure need JavaScript, and a page that comes from a web server and not "
    "from a file."
)
PIXELS = {"wide": 1300, "narrow": 760}


@functools.cache
def pages() -> dict[str, Plate]:
    """Every plate by the name of its full-screen page, the classroom first."""
    plates = {"classroom": gallery.plates()["classroom"], **gallery.plates()}
    return plates | {f"prml-{number}": plate for number, plate in gallery.book().items()}


def page_recipe(plate: Plate) -> str:
    return f"from bayeslin import gallery\nexplore({plate.source})"


def sources() -> list[Path]:
    """The files that a recorded figure depends on, apart from its recipe."""
    code = [path for path in wheels.package_files() if path.suffix in (".py", ".mplstyle", ".csv")]
    others = {"exercise", "live", "boot.py"}
    return [Path(__file__), *(p for p in code if not others & set(p.relative_to(ROOT).parts))]


def record_all(recipes: list[str], folder: Path) -> dict[str, dict[str, Any]]:
    """Each recipe's description. Files that `folder` has already are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    alike: dict[str, list[str]] = {}
    for recipe in dict.fromkeys(recipes):
        alike.setdefault(_identity(recipe), []).append(recipe)
    stems = [folder / cache.name_for(key) for key in alike]
    with ProcessPoolExecutor(initializer=set_language, initargs=[locale.current()]) as pool:
        specs = pool.map(_record, (same[0] for same in alike.values()), stems)
        return {
            recipe: spec | {"recipe": recipe}
            for same, spec in zip(alike.values(), specs, strict=True)
            for recipe in same
        }


def _identity(recipe: str) -> str:
    """A lesson's figure is often a full-screen page's too, and is then recorded once."""
    call = recipe.rpartition("\n")[2].replace('"', "'").replace("gallery.plates()", "plates")
    return (
        call if re.fullmatch(r"explore\((plates|gallery\.book\(\))\['[\w.]+'\]\)", call) else recipe
    )


def _record(recipe: str, stem: Path) -> dict[str, Any]:
    if (done := stem.with_suffix(".json")).exists():
        return json.loads(done.read_text("utf-8"))
    spec: dict[str, Any] = {"sizes": {}, "drag_targets": {}, "stem": stem.name}
    grids = set()
    with threadpool_limits(1):
        for shape, theme in product(PIXELS, ["light", "dark"]):
            front = FrontEnd(recipe, shape == "narrow", theme == "dark")
            state, view = front.state(), front.view
            spec["sizes"][shape], spec["drag_targets"][shape] = (
                state["size"],
                state.pop("drag_targets"),
            )
            places = filter(None, (ax.get_subplotspec() for ax in view.figure.axes))
            grids.add(tuple(place.get_geometry() for place in places))
            sliders = [name for name, c in view.controls.items() if isinstance(c, Slider)]
            first = min(sliders, key=lambda name: view.controls[name].folded)
            if "state" not in spec:
                del state["frame"], state["backdrop"]
                spec |= front.describe() | {"state": state, "first": first}
                plain = front.plate.source.partition(".styled(")[0]
                spec["source"] = plain if front.plate.points.data is None else ""
            Path(f"{stem}-{shape}-{theme}.png").write_bytes(still.png(view, PIXELS[shape]))
            Path(f"{stem}-{shape}-{theme}.frames").write_bytes(_flipbook(front, first))
    spec["stacked"] = len(grids) > 1
    with files.atomic_write(done) as draft:
        draft.write_text(json.dumps(spec), "utf-8")
    return spec


def _flipbook(front: FrontEnd, name: str) -> bytes:
    control = front.view.controls[name]
    assert isinstance(control, Slider)
    values = control.spread(STEPS)
    if isinstance(control, Integer):  # the first few points change a fit the most
        reach = (control.high - control.low) * np.linspace(0, 1, STEPS) ** 2.5
        values = (control.low + np.ceil(reach)).tolist()
    backdrops: dict[str, int] = {}
    frames = []
    for value in sorted({front.view.settings[name], *values}):
        front.view.set({name: value})
        state = front.state()
        backdrop, frame = (base64.b64encode(state[key]).decode() for key in ("backdrop", "frame"))
        words = {key: state[key] for key in _RECORDED}
        number = backdrops.setdefault(backdrop, len(backdrops))
        frames.append({"value": value, "backdrop": number, "frame": frame, **words})
    book = json.dumps({"backdrops": list(backdrops), "frames": frames})
    return gzip.compress(book.encode(), compresslevel=4, mtime=0)


def markup(spec: dict[str, Any], assets: str, *, own_page: bool) -> str:
    """The figure as HTML. `assets` is the path from its page to the site's scripts and pictures."""
    stem, sizes = f"{assets}/figures/{spec['stem']}", spec["sizes"]
    name = {plate.source: name for name, plate in pages().items()}.get(spec["source"])
    given = {
        "files": stem,
        "archives": archives.needed_by(spec["recipe"]),
        "own_page": own_page,
        "page": name and f"live/{name}.html",
    }
    style = "; ".join(
        f"--{shape}: {width / height:.5f}" for shape, (width, height) in sizes.items()
    )
    stacked = f'<p class="stacked">{_(_STACKED)}</p>' if spec["stacked"] and not own_page else ""
    pictures = "".join(
        f'<picture class="{kind}"><source media="(max-width: 640px)" '
        f'srcset="{stem}-narrow-{theme}.png"><img src="{stem}-wide-{theme}.png" loading="lazy" '
        f'alt="{escape(spec["state"]["description"])}"></picture>'
        for kind, theme in [("day", "light"), ("night", "dark")]
    )
    return (
        f'<div class="bayeslin-view bayeslin-web" data-figure="{escape(json.dumps(spec | given))}" '
        f'style="{style}; --widest: {max(sizes["wide"][0], 640):.0f}px">'
        f'{stacked}<div class="still">{pictures}</div>'
        f'<p class="unscripted">{_(_UNSCRIPTED)}</p></div>'
    )
