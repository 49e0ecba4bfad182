"""The book's data sets, and four real ones."""

from .book import MOST, book_normals, curve_fitting, line, line_truth, sine, truth
from .real import co2, engel, nile, stackloss

__all__ = [
    "MOST",
    "book_normals",
    "co2",
    "curve_fitting",
    "engel",
    "line",
    "line_truth",
    "nile",
    "sine",
    "stackloss",
    "truth",
]
