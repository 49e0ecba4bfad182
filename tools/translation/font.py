"""Cutting a language's font down to the letters that are needed."""

import logging
import tempfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import matplotlib
from fontTools import merge, subset
from fontTools.ttLib import TTFont, scaleUpem

from bayeslin import locale

_RANGES = [
    (0x20, 0x17F), (0x2B0, 0x3F5),  # Latin and Greek
    (0x1D2C, 0x1D6A), (0x2010, 0x22FF),  # raised letters, punctuation, arrows and mathematics
    (0x3000, 0x301F), (0xFF01, 0xFF5E),  # full-width forms
]  # fmt: skip
SIGNS = {chr(code) for first, last in _RANGES for code in range(first, last + 1)}
_MANUAL = Path(__file__).parents[2] / "docs"
_NAME_IDS = 1, 3, 4, 6, 16  # the entries of a font that hold its name


def write_subset(source: Path, target: Path, letters: Iterable[str]) -> None:
    """A target that ends in .woff is compressed for browsers. The license's notice is kept."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    flavor = "woff" if target.suffix == ".woff" else None
    options = subset.Options(name_IDs=["*"], hinting=False, flavor=flavor)
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "MATH", "STAT", "vhea", "vmtx"]
    font, cutter = subset.load_font(str(source), options), subset.Subsetter(options)
    cutter.populate(unicodes=map(ord, letters))
    cutter.subset(font)
    subset.save_font(font, target, options)


def letters_of(paths: Iterable[Path]) -> set[str]:
    return {letter for path in paths for letter in path.read_text("utf-8")}


def letters_in(font: Path) -> set[str]:
    return set(map(chr, TTFont(font).getBestCmap()))


def make(whole: Path, language: str) -> Path:
    """Write the package's font: our own letters, JupyterLab's, and the common Chinese ones.

    In a line with mathematics matplotlib uses one font for all the words, so the signs that this
    font lacks, such as the 2 of CO₂, are added from DejaVu Sans.
    """
    folder = locale.FOLDER / language
    letters = letters_of(
        [*folder.rglob("*.po"), *_MANUAL.glob("*.md"), *_jupyter_catalogues(language)]
    )
    letters |= SIGNS | _common_chinese()
    with tempfile.TemporaryDirectory() as scratch:
        own, added = Path(scratch, "own.ttf"), Path(scratch, "added.ttf")
        write_subset(whole, own, letters)
        dejavu = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
        write_subset(dejavu, added, letters - letters_in(own))
        scaleUpem.scale_upem(signs := TTFont(added), TTFont(own)["head"].unitsPerEm)
        signs.save(added)
        font = merge.Merger().merge([own, added])
    name = f"Bayeslin Sans {language.upper()}"  # both licenses ask a changed font for a new name
    for record in font["name"].names:
        if record.nameID in _NAME_IDS:
            record.string = name.replace(" ", "") if record.nameID == 6 else name
    font.save(target := folder / "font.ttf")
    return target


def _jupyter_catalogues(language: str) -> list[Path]:
    packs = metadata.entry_points(group="jupyterlab.languagepack")
    ours = (pack for pack in packs if pack.name.split("_")[0] == language)
    return [path for pack in ours for path in Path(pack.load().__file__).parent.rglob("*.json")]


def _common_chinese() -> set[str]:
    """The 3,755 characters of the first level of GB 2312, for the labels that users write."""
    codes = (bytes([row, cell]) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
    return {code.decode("gb2312", "ignore") for code in codes} - {""}
