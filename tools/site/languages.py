"""What the book has for each language: its folder, its fonts, and the links between its pages."""

import os
import shutil
from html import escape
from pathlib import Path

from babel import Locale

from bayeslin import fonts, locale
from tools.translation import font

_BEYOND_EUROPE = "U+0800-1CFF, U+2E80-D7FF, U+FF00-FFEF"  # Latin text then fetches no font


def folder(language: str) -> str:
    """Its path within the site, which is empty or ends in a slash."""
    return "" if language == locale.ENGLISH else f"{language}/"


def to_root() -> str:
    """The path from the current language's folder to the site's."""
    return "../" * folder(locale.current()).count("/")


def tag(language: str) -> str:
    """Its code as HTML writes it, such as "zh-CN"."""
    return locale.full_code(language).replace("_", "-")


def name(language: str) -> str:
    """Its name in the language itself."""
    return str(Locale.parse(language).language_name)


def others() -> list[str]:
    return [language for language in locale.languages() if language != locale.current()]


def switch(page: str) -> str:
    """Links to the same page in the other languages. `page` is its path within its own folder."""
    root = "../" * page.count("/") + to_root()
    return "".join(
        f'<a class="language" href="{escape(root + folder(language) + page)}" '
        f'hreflang="{tag(language)}" lang="{tag(language)}">{name(language)}</a>'
        for language in others()
    )


def write_fonts(site: Path) -> None:
    """Each language's font, and a tiny one for its name, which is all that other pages show."""
    (target := site / "fonts").mkdir()
    for language, source in _fonts().items():
        font.write_subset(source, target / f"{language}-name.woff", name(language))
        font.write_subset(source, target / f"{language}.woff", font.letters_in(source))
        shutil.copy(source.with_name("font-license.txt"), target / f"{language}-license.txt")


def families() -> str:
    """The usual installed fonts and then ours, which a browser fetches only if it has no other."""
    ours = (f"{language} letters" for language in _fonts())
    return ", ".join(f'"{family}"' for family in [*fonts.PREFERRED, *ours])


def font_faces(sheet: Path, site: Path) -> str:
    """The rules for the `families` and for the switch, in a style sheet at the path `sheet`."""
    path, rules = Path(os.path.relpath(site / "fonts", sheet.parent)).as_posix(), []
    for language in _fonts():
        for family, file in ("name", f"{language}-name"), ("letters", language):
            rules.append(
                f'@font-face {{ font-family: "{language} {family}"; font-display: swap; '
                f"src: url({path}/{file}.woff); unicode-range: {_BEYOND_EUROPE}; }}"
            )
        rules.append(
            f'.language:lang({language}) {{ font-family: sans-serif, "{language} name"; }}'
        )
    return "".join(f"{rule}\n" for rule in rules)


def write_style_sheet(path: Path, site: Path) -> None:
    """The pages' fonts, as the variable --more-fonts, which the other style sheets use."""
    variable = f":root {{ --more-fonts: {families()}; }}\n"
    path.write_text(font_faces(path, site) + variable, "utf-8")


def _fonts() -> dict[str, Path]:
    return {each: path for each in locale.languages() if (path := locale.font_file(each))}
