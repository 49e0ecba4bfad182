import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import bayeslin as bl
from bayeslin import data, gallery
from bayeslin.live import explore
from bayeslin.plate.resolve import resolve
from bayeslin.plate.sheet import Sheet

from .test_figures import BLUE, GREEN, RED, drawn
from .test_sweep import assert_finite, sweep

PLATES = gallery.plates()
TAKERS = [name for name, plate in PLATES.items() if plate.adapt]
ONE_OF_EACH = [name for name in TAKERS if name not in "3.15 3.16 3.17 3.19 3.20 3.21 3.25"]
YEARS = np.arange(1960, 2020)
PPM = 315 + 0.026 * (YEARS - 1960) ** 2 + data.book_normals(60)


def test_axes_and_curves_are_in_the_datas_own_units():
    given = pd.Series(YEARS, name="year"), pd.Series(PPM, name="ppm", index=YEARS)
    ax = PLATES["3.18"].figure(data=given).axes[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("year", "ppm")
    assert not drawn("3.18", GREEN, data=given)
    assert_allclose(drawn("3.18", BLUE, data=given)[0], [YEARS, PPM])
    assert np.std(np.interp(YEARS, *drawn("3.18", RED, data=given)[0]) - PPM) < 1.5


def test_alpha_and_beta_start_at_the_evidence_peak_and_keep_their_meaning():
    e = explore(PLATES["classroom"], data=(YEARS.tolist(), PPM.tolist()))
    Phi = bl.gaussian_basis(np.linspace(1960, 2019, 9), 59 / 8)(YEARS)
    best = bl.maximize_evidence(Phi, PPM - PPM.mean())
    assert_allclose([e.settings["alpha"], e.settings["beta"]], [best.alpha, best.beta], rtol=0.005)
    assert_allclose(e.readout["log_evidence"], best.log_evidence, atol=1e-3)
    assert "noise" not in e.widgets and e.widgets["N"].max == 60


def test_a_change_of_units_leaves_the_fit_alone():
    plain = PLATES["3.18"].readout(data=(YEARS, PPM))
    scaled = PLATES["3.18"].readout(data=(YEARS * 1e9 - 7, PPM * 1e-20))
    assert_allclose(scaled["gamma"], plain["gamma"])
    assert_allclose(scaled["noise_sd"], plain["noise_sd"] * 1e-20)


def test_own_data_get_the_leave_one_out_error():
    Phi, t = bl.gaussian_basis(np.linspace(1960, 2019, 9), 59 / 8)(YEARS), PPM - PPM.mean()
    for N in 6, 60:
        misses = []
        for i in range(N):
            rest = np.delete(np.arange(N), i)
            w = bl.posterior(bl.isotropic_prior(10, alpha=0.01), Phi[rest], t[rest], beta=2).mean
            misses.append(t[i] - Phi[i] @ w)
        readout = PLATES["3.31"].readout(data=(YEARS, PPM), N=N, alpha=0.01, beta=2)
        assert_allclose(readout["test_error"], np.sqrt(np.mean(np.square(misses))))


@pytest.mark.parametrize("name", ["3.23", "3.31", "3.32", "classroom", "reestimation"])
def test_the_sweep_holds_in_other_units(name):
    sweep(PLATES[name].with_data((YEARS, PPM * 1e6)))


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_awkward_data_still_draw(name):
    many = np.linspace(0, 1, 20_000)
    for given in ([3], [4]), ([1, 2, 3], [5, 5, 5]), ([0, 0], [1, 2]), (many, np.sin(1e4 * many)):
        sheet = Sheet(plate := PLATES[name].with_data(given))
        sheet.draw(resolve(plate, {}), arrange=False)
        assert_finite(sheet, len(given[0]))


def test_a_columns_name_stays_text():
    ax = PLATES["3.18"].figure(data=(pd.Series(YEARS, name=r"$\bad{$ <b>"), PPM)).axes[0]
    assert ax.get_xlabel() == r"$\bad{$ <b>" and not ax.xaxis.label.get_parse_math()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (([1, 2, 3], [1, None, np.nan]), r"t\[1\], t\[2\]"),
        ((pd.Series([1, None], dtype="Int64"), [1, 2]), r"x\[1\]"),
        (([1, 2], [1]), "t has 1 values but x has 2"),
        (([], []), "no points"),
        ((["1,5", "2"], [1, 2]), "x holds text"),
        (pd.DataFrame({"x": [1, 2], "t": [1, 2]}), "must be a pair"),
        ((range(10**9), range(10**9)), "at most 20,000"),
        (([1, 2], [1e200, 1]), "rescale"),
    ],
)
def test_bad_data_name_the_cause(given, message):
    with pytest.raises((ValueError, TypeError), match=message):
        explore(PLATES["classroom"], data=given)


def test_a_plate_without_points_says_so():
    with pytest.raises(ValueError, match="takes no data"):
        PLATES["3.29"].figure(data=(YEARS, PPM))
