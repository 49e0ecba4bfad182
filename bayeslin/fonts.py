"""Fonts for letters that matplotlib's own lack: a language's font, or else an installed one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache

from matplotlib import rcParams
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from . import locale

# These are tried first, because a Japanese or Korean font draws some Chinese letters differently.
PREFERRED = (
    "Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei", "Hiragino Sans GB",
    "WenQuanYi Micro Hei", "Noto Sans CJK JP", "Heiti TC", "SimHei",
)  # fmt: skip


_FAMILIES: dict[str, str] = {}  # of the languages whose fonts matplotlib has been given


def language_fonts() -> list[str]:
    """The family that the current language brings with it, if it has one."""
    language = locale.current()
    if language not in _FAMILIES and (path := locale.font_file(language)):
        fontManager.addfont(path)
        _FAMILIES[language] = FT2Font(str(path)).family_name
    return [_FAMILIES[language]] if language in _FAMILIES else []


def with_language(families: Sequence[str]) -> list[str]:
    """These font families, and then the current language's if it is not among them."""
    return [*families, *(name for name in language_fonts() if name not in families)]


def follow_language() -> None:
    """Put the language's font first for a user's own plots, and take another language's away.

    It must be first, because in a line with mathematics matplotlib uses no other for the words.
    """
    theirs = [name for name in rcParams["font.family"] if name not in _FAMILIES.values()]
    rcParams["font.family"] = language_fonts() + theirs


def add_fallback(text: Text) -> None:
    """Give `text` one more font if that is needed to draw it, and if one is installed."""
    words = text.get_text()
    if words.isascii():
        return
    families = list(text.get_fontfamily())
    letters = frozenset(c for c in words if c.isprintable() and not c.isascii())
    missing = letters.difference(*(_letters_in(name, letters) for name in families))
    for name in language_fonts():
        if found := _letters_in(name, missing):
            families, missing = [*families, name], missing - found
    if missing and (added := _family_for(missing, len(fontManager.ttflist))):
        families.append(added)
    # In a line with mathematics, matplotlib takes the text's letters from the first font alone.
    if text.get_parse_math() and words.count("$") > 1:
        families.sort(key=lambda name: -len(_letters_in(name, letters)))
    if families != text.get_fontfamily():
        text.set_fontfamily(families)


def _letters_in(family: str, letters: frozenset[str]) -> frozenset[str]:
    try:
        path = findfont(FontProperties(family=[family]), fallback_to_default=False)
    except ValueError:
        return frozenset()
    return _letters_in_file(str(path), letters)


@lru_cache(maxsize=1024)
def _letters_in_file(path: str, letters: frozenset[str]) -> frozenset[str]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):  # it was uninstalled or damaged after matplotlib listed it
        return frozenset()
    return frozenset(letter for letter in letters if font.get_char_index(ord(letter)))


@lru_cache(maxsize=256)
def _family_for(letters: frozenset[str], _font_count: int) -> str | None:
    """The installed family that has the most of `letters`. A new font renews the search."""
    _register_new_fonts()
    rank = {name: i for i, name in enumerate(PREFERRED)}
    best, most = None, 0
    for font in sorted(fontManager.ttflist, key=lambda f: (rank.get(f.name, len(rank)), f.name)):
        # A "last resort" font claims every letter, and draws a box for each.
        if "lastresort" in font.name.lower().replace(" ", ""):
            continue
        if (count := len(_letters_in_file(font.fname, letters))) > most:
            best, most = font.name, count
        if most == len(letters):
            break
    return best


@cache
def _register_new_fonts() -> None:
    """matplotlib lists the fonts when it is first used, and misses any that are installed later."""
    for path in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):  # a kind of font that it cannot use
            fontManager.addfont(path)
