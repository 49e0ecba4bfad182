"""The picture that a notebook keeps, for when it is opened again and its widgets are gone."""

import base64
from html import escape
from typing import Any

from ..locale import _

# JupyterLab's message about a lost widget is a widget output with no widget in it.
_HIDE_ERROR = (
    ".jp-OutputArea-child:has(> * > .bayeslin-still) + .jp-OutputArea-child"
    " > .jp-OutputArea-output.jupyter-widgets:not(:has(.jupyter-widgets)) { display: none }"
)


def bundle(png: bytes, tag: str, description: str, readout: str) -> dict[str, Any]:
    """An output that the live canvas hides, by `tag`, for as long as it is on the page."""
    encoded = base64.b64encode(png).decode()
    notice = _("A still picture. For its sliders, choose Run ▸ Run All Cells.")
    html = (
        f'<div class="bayeslin-still {tag}"><style>{_HIDE_ERROR}</style>'
        f'<img src="data:image/png;base64,{encoded}" alt="{escape(description)}" '
        f'style="max-width: 100%"><p class="tex2jax_ignore mathjax_ignore">{escape(readout)}</p>'
        f"<p><em>{escape(notice)}</em></p></div>"
    )
    return {"text/html": html, "image/png": encoded}
