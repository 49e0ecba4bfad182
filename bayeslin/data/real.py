"""Real data sets, as `(x, t)` in pandas objects.

All are in the public domain. The values are those that the statsmodels package distributes.
"""

from importlib.resources import files
from typing import Any

import numpy as np


def co2() -> tuple[Any, Any]:
    """Carbon dioxide at Mauna Loa, Hawaii: the 2,225 weeks from 1958 to 2001 that have a value.

    Source: C. D. Keeling and T. P. Whorf (2004), Scripps Institution of Oceanography, through the
    Carbon Dioxide Information Analysis Center. Public domain.
    """
    return _pair("co2")


def nile() -> tuple[Any, Any]:
    """The yearly flow of the Nile at Aswan, 1871 to 1970. It drops near 1898.

    Source: G. W. Cobb (1978), Biometrika 65, 243–251. Public domain.
    """
    return _pair("nile")


def engel() -> tuple[Any, Any]:
    """Yearly income and spending on food of 235 Belgian households, in francs.

    Source: E. Engel (1857), through R. Koenker and G. Bassett (1982), Econometrica 50, 43–61.
    Public domain.
    """
    return _pair("engel")


def stackloss() -> tuple[Any, Any]:
    """21 days of a plant that makes nitric acid: three settings, and the ammonia lost, per mille.

    Source: K. A. Brownlee (1965), Statistical Theory and Methodology in Science and Engineering.
    Public domain.
    """
    return _pair("stackloss")


def columns(name: str) -> dict[str, Any]:
    """One set as numpy arrays, with the target last. Figures use this, and so need no pandas."""
    head, *lines = (files(__package__) / f"{name}.csv").read_text("utf-8").splitlines()
    kinds = {"date": "M8[s]", "year": "i8"}
    table = np.loadtxt(
        lines, [(key, kinds.get(key, "f8")) for key in head.split(",")], delimiter=","
    )
    return {key: table[key] for key in head.split(",")}


def _pair(name: str) -> tuple[Any, Any]:
    import pandas  # slow to load

    table = pandas.DataFrame(columns(name))
    return table.iloc[:, :-1].squeeze("columns"), table.iloc[:, -1]
