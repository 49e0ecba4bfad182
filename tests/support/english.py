"""Finding the English words that are left in a translated text."""

import re

# Symbols, units and names that Chinese writes in Latin letters too.
_KEPT = {
    "PRML", "CO", "ppm", "kg", "ln", "KL", "LMS", "Lasso", "sigmoid", "Gamma",
    "Keeling", "Whorf", "Cobb",
}  # fmt: skip


def english_words(texts, allowed=()):
    """The words of two or more Latin letters, outside formulas."""
    prose = " ".join(re.sub(r"\$[^$]*\$", " ", text) for text in texts)
    return set(re.findall(r"[A-Za-z]{2,}", prose)) - _KEPT - set(allowed)
