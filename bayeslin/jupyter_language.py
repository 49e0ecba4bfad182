"""What JupyterLab and Voila need to show another language: its menus, and a font for the page."""

import base64
import json
import os
from importlib import metadata
from pathlib import Path

from . import locale

VARIABLE = "BAYESLIN_LANGUAGE"  # tells the kernels that a server starts
FAMILY = '"bayeslin letters"'
_JUPYTER_FONTS = "ui", "content", "code"


def language_pack() -> str | None:
    """The locale, such as "zh_CN", of JupyterLab's installed pack for the current language."""
    installed = metadata.entry_points(group="jupyterlab.languagepack").names
    code = locale.full_code(locale.current())
    return code if code in installed else None


def settings() -> dict[str, dict[str, str]]:
    """JupyterLab's settings for menus in the current language, if it has them."""
    pack = language_pack()
    return {"@jupyterlab/translation-extension:plugin": {"locale": pack}} if pack else {}


def style_sheet(families: str = FAMILY) -> str:
    """Adds fonts after Jupyter's own, where a browser uses them only for letters that it lacks."""
    usual = "".join(
        f"--usual-{kind}: var(--jp-{kind}-font-family, sans-serif);" for kind in _JUPYTER_FONTS
    )
    added = "".join(
        f"--jp-{kind}-font-family: var(--usual-{kind}), {families};" for kind in _JUPYTER_FONTS
    )
    return (
        f":root {{ {usual} }}\nbody {{ {added} }}\n"
        ":where(button, input, select, textarea) { font-family: var(--jp-ui-font-family); }\n"
        f"mjx-utext, mtext {{ font-family: serif, {families} !important; }}\n"  # words in formulas
    )


def style_sheet_with_font() -> str:
    """For a page from this computer, which needs no smaller font. Empty if none is needed."""
    if not (path := locale.font_file(locale.current())):
        return ""
    url = f"data:font/ttf;base64,{base64.b64encode(path.read_bytes()).decode()}"
    # The hidden letter loads the font early. Chromium shows boxes in the text that first needs it.
    hidden = f'content: "a"; font-family: {FAMILY}; position: fixed; visibility: hidden;'
    face = f"@font-face {{ font-family: {FAMILY}; src: url({url}); }}"
    return f"{face}\nhtml::before {{ {hidden} }}\n{style_sheet()}"


def configure_lab(folder: Path) -> list[str]:
    """Write settings for one run of JupyterLab into `folder`, and give the options that use them.

    The user's own settings are not changed, so the next English run has English menus.
    """
    if locale.current() == locale.ENGLISH:
        return []
    (folder / "labconfig").mkdir()
    (folder / "labconfig/default_setting_overrides.json").write_text(json.dumps(settings()))
    (folder / "custom.css").write_text(style_sheet_with_font())
    paths = filter(None, [str(folder), os.environ.get("JUPYTER_CONFIG_PATH")])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(paths)
    served = {"static_custom_path": [str(folder)]}
    return ["--LabApp.custom_css=True", f"--ServerApp.tornado_settings={served}"]
