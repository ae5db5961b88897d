"""The regression families against statsmodels and scipy."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson
from support.families import assert_case, assert_values, problem, trap_values, values
from support.least_squares import each_variant, ols, with_sums

FREES_X = "1.5,1.7,2,2.2,2.5,2.5,2.7,2.9,3,3.5,3.8,4.2,4.3,4.6,4.9,5,5.1,5.2,5.5,4.3"
FREES_Y = "3,2.5,3.5,3,3.1,3.6,3.2,3.9,4,4,4.2,4.1,4.8,4.2,5.1,5.1,5.1,4.8,5.3,8"


@pytest.mark.parametrize(
    ("family", "pins", "expected"),
    [
        (
            "least-squares",
            {"x": [2, -6, 7], "y": [3, 4, 6]},
            {"correlation": 0.5490856187, "intercept": 4.205426357, "slope": 0.1279069767},
        ),
        (
            "least-squares",
            {"x": [12, 16, 20], "y": [1, 1.2, 1.4], "at": 48},
            {"prediction": 2.8, "rss": 0, "se_slope": 0},
        ),
        ("least-squares", {"x": [1, 2], "y": [3, 3]}, {"slope": 0, "intercept": 3}),
        (
            "coefficient-table",
            {"estimates": [83.7381, -5.2735], "errors": [1.0439, 0.2887], "n": 185, "term": 1, "null": -6},
            {"t_statistic": 2.516453065},
        ),
        (
            "prediction-interval",
            {
                "n": 355,
                "mean_x": 4.4573,
                "sxx": 85.830047,
                "rse": 0.09373,
                "x": 4.60517,
                "fit": 4.519028,
                "level": 0.95,
            },
            {"se_prediction": 0.09387384275, "prediction_interval": [4.334405656, 4.703650344]},
        ),
        (
            "partial-f",
            {"rss_reduced": 6602.7, "rss_full": 6535.7, "q": 2, "df_full": 148},
            {"f_statistic": 0.758602751},
        ),
        (
            "partial-f",
            {"rss_reduced": 490_000, "rss_full": 250_000, "q": 1, "df_full": 98, "kept": 0},
            {"f_statistic": 94.08},
        ),
        (
            "influence",
            {"x": FREES_X, "y": FREES_Y, "case": 20},
            {"standardized": 4.003006454, "leverage": 0.06715601056, "cook": 0.5767909745},
        ),
        ("influence", {"x": [1, 1, 1, 5], "y": [1, 2, 3, 9], "case": 4}, {"leverage": 1}),
        ("collinearity", {"r2": "85920/92990"}, {"vif": 13.15275813}),
        ("collinearity", {"r2": 0}, {"vif": 1, "se_factor": 1}),
        ("regression-fit", {"n": 25, "p": 1, "rss": 230, "r2": 0.64}, {"tss": 230 / 0.36}),
        ("regression-fit", {"n": 105, "p": 4, "f": 20}, {"r2": 4 / 9}),
    ],
)
def test_known_answers(family, pins, expected):
    assert_case(family, pins, expected)


def test_least_squares():
    for drawn, g in each_variant("least-squares", "slope"):
        line, fit = stats.linregress(g.x, g.y), ols(g.x, g.y)
        expected = {
            "slope": line.slope,
            "intercept": line.intercept,
            "correlation": line.rvalue,
            "se_slope": line.stderr,
        }
        assert_values(
            drawn,
            expected
            | {"rss": fit.ssr, "residual": fit.resid[int(g.case) - 1], "prediction": fit.params @ [1, g.at]},
        )


def test_least_squares_from_a_slope():
    for drawn, g in each_variant("least-squares", "reverse_slope"):
        explained = (g.n - 1) * (g.slope * g.sd_x) ** 2
        x, y = with_sums(g.n, [explained], (g.n - 1) * g.sd_y**2 - explained)
        back = stats.linregress(y, x[:, 0] * np.sign(g.slope) * g.sd_x * (g.n - 1) ** 0.5)
        assert_values(drawn, {"correlation": back.rvalue, "reverse_slope": back.slope, "rss": ols(x, y).ssr})


def test_coefficient_table():
    for drawn, g in each_variant("coefficient-table", "significant", 8):
        law = stats.t(g.n - len(g.errors)) if g.model == "lm" else stats.norm()
        b, se, p = (
            g.estimates[int(g.term)],
            g.errors[int(g.term)],
            2 * law.sf(abs(g.estimates / g.errors))[1:],
        )
        assert_values(
            drawn,
            {
                "t_statistic": (b - g.null) / se,
                "interval" if g.model == "lm" else "z_interval": list(
                    b + se * np.array(law.interval(g.level))
                ),
                "significant": "_".join(map(str, np.flatnonzero(p < 1 - g.level) + 1)) or "none",
            },
        )
        if "first_out" in values(drawn):
            assert values(drawn)["first_out"] == (str(np.argmax(p) + 1) if max(p) > 1 - g.level else "none")


def test_a_reported_interval_is_rebuilt_from_its_answers():
    for drawn, g in each_variant("coefficient-table", "standard_error"):
        se, t = values(drawn)["standard_error"], values(drawn)["t_statistic"]
        assert stats.t.interval(g.level, g.n - g.p - 1, t * se, se) == pytest.approx(g.limits)


def test_prediction_interval():
    for drawn, g in each_variant("prediction-interval", "mean_interval"):
        unit, y = with_sums(g.n, [0], (g.n - 2) * g.rse**2)
        found = ols(g.mean_x + unit * g.sxx**0.5, y - 7 + g.fit).get_prediction([1, g.x])
        limits = [list(found.conf_int(obs=new, alpha=1 - g.level)[0]) for new in (False, True)]
        expected = {"mean_interval": limits[0], "prediction_interval": limits[1]}
        assert_values(drawn, expected | {"se_mean": found.se_mean[0], "se_prediction": found.se_obs[0]})


def test_one_interval_gives_the_other():
    fit = ols(*with_sums(20, [30, 50], 17 * 16))
    found = fit.get_prediction([1, 0.3, -0.2])
    pins = {"limits": [round(end, 12) for end in found.conf_int()[0].tolist()], "n": 20, "p": 2, "rse": 4}
    expected = {"se_prediction": found.se_obs[0], "prediction_interval": list(found.conf_int(obs=True)[0])}
    assert_case("prediction-interval", pins, expected)


def test_partial_f():
    for drawn, g in each_variant("partial-f", "f_statistic"):
        gain, kept = g.rss_reduced - g.rss_full, int(g.kept)
        x, y = with_sums(g.df_full + g.q + kept + 1, [9] * kept + [gain / g.q] * int(g.q), g.rss_full)
        reduced = ols(x[:, :kept], y)
        f, p, _ = ols(x, y).compare_f_test(reduced)
        expected = {"f_statistic": f, "partial_r2": ols(x, reduced.resid).rsquared}
        assert_values(drawn, expected | {"decision": "reject" if p < 0.05 else "keep"})


def test_partial_f_in_reverse():
    for drawn, g in each_variant("partial-f", "full_rss"):
        full = values(drawn)["full_rss"]
        x, y = with_sums(g.df_full + g.q + 1, [g.rss_reduced - full] + [0] * (int(g.q) - 1), full)
        assert ols(x, y).fvalue == pytest.approx(g.target)


def test_influence():
    for drawn, g in each_variant("influence", "studentized"):
        found = ols(g.x, g.y).get_influence()
        columns = (
            found.hat_matrix_diag,
            found.resid_studentized_internal,
            found.resid_studentized_external,
            found.cooks_distance[0],
        )
        names = "leverage", "standardized", "studentized", "cook"
        assert_values(
            drawn, {name: column[int(g.case) - 1] for name, column in zip(names, columns, strict=True)}
        )


def test_influence_from_residuals():
    fit = ols(*with_sums(12, [30, 50, 20], 8 * 25))
    found = fit.get_influence()
    pins = {
        "p": 3,
        "rse": 5,
        "residual": f"{fit.resid[0]:.13f}",
        "scaled": f"{found.resid_studentized_internal[0]:.13f}",
    }
    assert_case("influence", pins, {"leverage": found.hat_matrix_diag[0], "cook": found.cooks_distance[0][0]})


def test_collinearity():
    for drawn, g in each_variant("collinearity", "se_factor"):
        other, own = with_sums(20, [g.r2], 1 - g.r2)
        y, apart = np.arange(20), with_sums(20, [0], 1)[1]
        factor = (
            ols(np.c_[own, other], y).normalized_cov_params[1, 1]
            / ols(np.c_[apart, other], y).normalized_cov_params[1, 1]
        ) ** 0.5
        vif = variance_inflation_factor(np.c_[np.ones(20), own, other], 1)
        assert_values(drawn, {"vif": vif, "se_factor": factor, "uncorrelated_se": g.error / factor})


def test_collinearity_from_a_standard_error():
    other, own = with_sums(17, [48], 16)
    fit = ols(np.c_[own, other], np.arange(17) ** 2)
    pins = {"n": 17, "sd": 2, "rse": f"{fit.scale**0.5:.12f}", "error": f"{fit.bse[1]:.12f}"}
    assert_case("collinearity", pins, {"vif": 4, "predictor_r2": ols(other, own).rsquared})


def test_dummy_interaction():
    for drawn, g in each_variant("dummy-interaction", "recoded"):
        groups, own, other = len(g.shifts) + 1, int(g.group), int(g.other)
        x, codes = np.tile([0, 1], groups), np.eye(groups).repeat(2, axis=0)
        y = g.intercept + g.slope * x + codes[:, 1:] @ g.shifts + x * (codes[:, 1:] @ g.tilts)
        lines = [np.polynomial.Polynomial.fit([0, 1], pair, 1).convert() for pair in y.reshape(-1, 2)]
        dummies, gap = np.delete(codes, own, axis=1), lines[own] - lines[other]
        refit = np.linalg.solve(np.c_[np.ones(len(x)), dummies, x, x[:, None] * dummies], y)
        cells = np.eye(groups * int(g.new_levels))
        expected = {
            "group_slope": lines[own].coef[1],
            "prediction": lines[own](g.x),
            "gap": gap(g.x),
            "crossover": gap.roots()[0],
        }
        assert_values(
            drawn,
            expected | {"recoded": refit[1 + other - (other > own)], "coefficients": len(cells) + groups},
        )


def test_three_lines_never_meet_in_one_point():
    for _, g in each_variant("dummy-interaction", "crossover", 20):
        assert len(set(np.round(g.shifts / g.tilts, 6))) == len(g.shifts)


def diagnosis(fitted, residuals, in_order):
    """The faults that standard tests find."""
    design, sizes = np.c_[np.ones(len(fitted)), fitted], np.sort(abs(residuals))
    tests = {
        "curve": ols(np.c_[fitted, fitted**2], residuals).pvalues[2] < 0.001,
        "spread": het_breuschpagan(residuals, design)[1] < 0.01,
        "outlier": sizes[-1] > 2.2 * sizes[-2],
        "runs": durbin_watson(in_order) < 1,
    }
    return [fault for fault, found in tests.items() if found] or ["none"]


def plotted(figure):
    return np.array(figure.layers[-1].points).T


def test_residual_plots_show_their_fault_and_no_other():
    for drawn, _ in each_variant("residual-plots", "fault", 25):
        against_fit, in_order = map(plotted, drawn.figures.values())
        assert sorted(against_fit[1]) == sorted(in_order[1])
        (fault,) = diagnosis(*against_fit, in_order[1])
        assert_values(drawn, {"fault": fault, "remedy": fault, "harm": fault})


def test_each_panel_shows_what_its_answer_says():
    for drawn, _ in each_variant("residual-plots", "plot_sound"):
        (figure,) = drawn.figures.values()
        panels = {panel.title: plotted(panel) for panel in figure.panels}
        for part, fault in {
            "sound": "none",
            "curve": "curve",
            "widening": "spread",
            "outlier": "outlier",
        }.items():
            assert diagnosis(*panels[values(drawn)[f"plot_{part}"]], [1, -1]) == [fault]
        fitted, residuals = panels[values(drawn)["plot_widening"]]
        assert np.corrcoef(fitted, abs(residuals))[0, 1] > 0


def test_marked_points():
    for drawn, g in each_variant("residual-plots", "most_influence"):
        found = ols(g.x, g.y).get_influence()
        measures = {
            "leverage": found.hat_matrix_diag,
            "residual": abs(found.resid),
            "influence": found.cooks_distance[0],
        }
        assert_values(
            drawn, {f"most_{name}": "PQRST"[np.argmax(column)] for name, column in measures.items()}
        )


@pytest.mark.parametrize(
    ("family", "pins", "part", "expected"),
    [
        (
            "least-squares",
            {"x": [1, 2, 3], "y": [1, 5, 6]},
            "slope",
            {"variables-swapped": 5 / 14, "sums-uncentred": 29 / 14, "ratio-inverted": 0.4},
        ),
        (
            "partial-f",
            {"rss_reduced": 150, "rss_full": 100, "q": 2, "df_full": 20},
            "f_statistic",
            {"reduced-below": 10 / 3, "q-dropped": 10, "wrong-df": 5.5, "sums-for-mean-squares": 0.5},
        ),
        (
            "collinearity",
            {"r2": 0.64, "p": 2},
            "vif",
            {"tolerance-for-vif": 0.36, "r2-for-r": 5, "unexplained-share": 1.5625},
        ),
    ],
)
def test_trap_values(family, pins, part, expected):
    assert trap_values(problem(family, pins=pins, parts=[part]), part) == pytest.approx(expected)


@pytest.mark.parametrize("family", ["least-squares", "shrinkage"])
def test_untidy_means_are_worked_in_decimals(family):
    pins = {"x": "450,620,810,1000,1200,1350,1750", "y": "900,1150,1325,1800,1950,2400,2750"}
    working = " ".join(step.text for step in problem(family, pins=pins, parts=["all"]).steps)
    assert "1025.7143" in working
    assert "/7" not in working and "{7}" not in working
