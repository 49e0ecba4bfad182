"""Builds the web book from the notebooks and the manual: python -m tools.site."""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
