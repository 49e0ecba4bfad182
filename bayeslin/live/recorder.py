"""A matplotlib renderer that writes down what it is asked to draw, for canvas.js to replay.

A recording is a run of operations. Each is two little-endian uint32 lengths, a JSON header and a
payload, both padded to four bytes, so recordings join by plain concatenation. Coordinates are
float32 figure pixels with y upward.
"""

import json
import struct
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox, Transform

FAR = 1e6  # pixels; a canvas draws nothing at all for coordinates much beyond this


class Recorder(RendererBase):
    """Records the artists of one figure."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._size, self._dpi = tuple(figure.bbox.size), figure.dpi
        self._operations: list[bytes] = []

    def record(self, artist: Artist) -> bytes:
        """What drawing `artist` does."""
        self._operations = []
        if type(artist) is AxesImage and artist.get_transform().is_affine and artist.get_visible():
            self._unsampled(artist)
        else:
            artist.draw(self)
        return b"".join(self._operations)

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> Any:
        return self._size

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._dpi / 72

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        # Strokes are cut at the figure's edge, or dashing a far-flung curve would take forever.
        edge = None if rgbFace is not None else (-9, -9, self._size[0] + 9, self._size[1] + 9)
        simplify = path.should_simplify and rgbFace is None  # as Agg does
        clean = path.cleaned(transform, remove_nans=True, clip=edge, simplify=simplify, curves=True)
        count, outline = _outline(clean)
        self._emit({"vertices": count, **self._pen(gc, rgbFace)}, outline)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        places = trans.transform(path.vertices)
        places = places[(np.abs(places) < FAR).all(axis=1)].astype("<f4")
        count, outline = _outline(marker_path.cleaned(marker_trans, curves=True))
        header = {"vertices": count, "places": len(places), **self._pen(gc, rgbFace)}
        self._emit(header, places.tobytes() + outline)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        place = Affine2D().scale(self._dpi / 72).rotate_deg(angle).translate(x, y)
        gc.set_linewidth(0)
        text = s if ismath else s.replace("$", r"\$")
        self.draw_path(gc, _glyphs(text, prop.copy()), place, gc.get_rgb())

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        height, width = im.shape[:2]
        self._pixels(im, [x, y, width, height], gc.get_clip_rectangle(), smooth=True)

    def _unsampled(self, image: AxesImage) -> None:
        """Send an image's own pixels and let the browser scale them, which is far quicker."""
        alpha: Any = image.get_alpha()
        rgba = image.to_rgba(np.ma.asarray(image.get_array()), alpha=alpha, bytes=True)
        left, right, bottom, top = image.get_extent()
        (x0, y0), (x1, y1) = image.get_transform().transform([(left, bottom), (right, top)])
        self._pixels(
            rgba if image.origin == "lower" else rgba[::-1],
            [x0, y0, x1 - x0, y1 - y0],
            image.get_clip_box(),
            smooth=image.get_interpolation() not in ("none", "nearest", "auto", "antialiased"),
        )

    def _pixels(self, rgba: Any, box: list[float], clip: Bbox | None, *, smooth: bool) -> None:
        header = {"image": rgba.shape[1::-1], "box": box, "smooth": smooth, "clip": _bounds(clip)}
        self._emit(header, rgba.tobytes())

    def _pen(self, gc: GraphicsContextBase, face: Any) -> dict[str, Any]:
        pen: dict[str, Any] = {"clip": _bounds(gc.get_clip_rectangle())}
        if face is not None:
            alpha = gc.get_alpha() if gc.get_forced_alpha() or len(face) == 3 else face[3]
            pen["fill"] = _css((*face[:3], alpha))
        if gc.get_linewidth() > 0:
            offset, dashes = gc.get_dashes()
            pen["stroke"] = _css(gc.get_rgb())
            pen["width"] = self.points_to_pixels(float(gc.get_linewidth()))
            pen["cap"] = gc.get_capstyle().replace("projecting", "square")
            pen["join"] = gc.get_joinstyle()
            if dashes is not None:
                pen["dashes"] = self.points_to_pixels(np.asarray(dashes, dtype=float)).tolist()
                pen["offset"] = self.points_to_pixels(float(offset))
        return pen

    def _emit(self, header: dict[str, Any], payload: bytes) -> None:
        text = json.dumps(header).encode()
        text, payload = text + b" " * (-len(text) % 4), payload + bytes(-len(payload) % 4)
        self._operations.append(struct.pack("<II", len(text), len(payload)) + text + payload)


def _outline(path: Path) -> tuple[int, bytes]:
    vertices = np.asarray(path.vertices).clip(-FAR, FAR).astype("<f4")
    return len(vertices), vertices.tobytes() + np.asarray(path.codes).tobytes()


def _bounds(box: Bbox | None) -> list[float] | None:
    return None if box is None else box.get_points().ravel().tolist()


def _css(rgba: Any) -> str:
    return "#" + bytes(round(255 * float(part)) for part in rgba).hex()


@lru_cache(maxsize=256)
def _glyphs(text: str, font: FontProperties) -> Path:
    return TextPath((0, 0), text, prop=font) if text.strip() else Path(np.zeros((0, 2)))
