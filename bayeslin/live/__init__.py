"""A plate with sliders: ipywidgets controls over a canvas that replays matplotlib's paths."""

from .explorer import Explorer, explore

__all__ = ["Explorer", "explore"]
