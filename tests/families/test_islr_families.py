"""The families that serve an ISLR course beyond SRM, each against an independent computation."""

import numpy as np
import pytest
from hypothesis import given
from scipy import stats
from scipy.interpolate import BSpline, CubicSpline
from scipy.optimize import brentq
from scipy.signal import correlate2d
from sklearn.metrics import hinge_loss, roc_auc_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVC
from statsmodels.stats.multitest import multipletests
from support.families import CATALOGUE, assert_case, givens, problem, trap_values, values, variants

import examsmith
from examsmith.engine import Request, draw
from examsmith.errors import InputError

TIMES = {"times": [26.5, 37.2, 57.3, 90.8, 20.2, 89.8], "events": [1, 1, 1, 0, 0, 0], "at": 40}
PLANE = {"weights": "3,4", "intercept": -2, "point": "1,1"}
BAYES = {"priors": "0.2,0.8", "likelihoods": "0.5,0.6;0.1,0.25"}


@pytest.mark.parametrize(
    ("family", "pins", "expected"),
    [
        ("neural-net", {"layers": [4, 2, 3, 1]}, {"parameters": 23}),
        ("neural-net", {"layers": [784, 256, 128, 10]}, {"parameters": 235_146}),
        ("neural-net", {"layers": [3, 1]}, {"parameters": 4}),
        ("neural-net", {"inputs": 900, "hidden": "0,1;0,-1", "outputs": "0,1,0;0,1,-1"}, {"softmax": 0.5}),
        ("kaplan-meier", TIMES, {"survival": 0.6, "median": 57.3}),
        ("kaplan-meier", {"times": "2,2,5", "events": "1,0,1", "at": 9}, {"survival": 0, "median": 5}),
        ("kaplan-meier", {"times": "2,3", "events": "0,0", "at": 2}, {"survival": 1}),
        ("svm", PLANE, {"distance": 1, "margin": 0.2, "slack": 0, "predicted": "positive"}),
        ("svm", PLANE | {"intercept": -7}, {"distance": 0, "slack": 1}),
        ("naive-bayes", BAYES, {"posterior": 0.75}),
        ("naive-bayes", BAYES | {"likelihoods": "0.5,0.6;0,0.25"}, {"posterior": 1}),
        ("bootstrap-se", {"replicates": "2,4,6"}, {"standard_error": 2}),
        ("bootstrap-se", {"replicates": "3,3"}, {"standard_error": 0}),
        (
            "multiple-testing",
            {"p_values": "0.0125,0.02,0.025,0.05", "level": 0.05},
            {"bonferroni": 1, "holm": 1, "benjamini_hochberg": 4},
        ),
        ("multiple-testing", {"p_values": "0,1", "level": 0.05}, {"holm": 1, "benjamini_hochberg": 1}),
        ("splines", {"knot_count": 5, "degree": 3}, {"degrees_of_freedom": 9, "natural_df": 5}),
        ("curse-of-dimension", {"dimensions": 2, "width": 0.1}, {"share": 0.01}),
        ("lift", {"predicted": "1,2,3,4", "actual": "0,0,0,8"}, {"gini": 0.75, "normalized_gini": 1}),
    ],
)
def test_known_answers(family, pins, expected):
    assert_case(family, pins, expected)


def bootstrap_se(g):
    replicates = g.get("replicates") or np.median(g["resamples"], axis=1)
    estimate = g["estimate"] if "estimate" in g else np.median(g["original"])
    error = stats.tstd(replicates)
    return {
        "standard_error": error,
        "bias": np.mean(replicates) - estimate,
        "upper_limit": estimate + 2 * error,
    }


def curse_of_dimension(g):
    p, width, n, k = g["dimensions"], g["width"], g["n"], g["k"]
    share = stats.binom(p, width).pmf(p)
    return {
        "share": share,
        "expected": n * share,
        "side": brentq(lambda side: n * side**p - k, 0, 1),
        "cases_needed": np.ceil(k / share - 1e-7),
        "near_edge": stats.binom(p, 1 - width).sf(0),
        "most_dimensions": np.floor(np.log(k / n) / np.log(width) + 1e-9),
    }


def basis_size(count, degree, repeats=1):
    """Of B-splines, where each repeat of a knot frees one more derivative."""
    knots = np.r_[[0] * (degree + 1), np.repeat(np.arange(1, count + 1), repeats), [count + 1] * (degree + 1)]
    return BSpline.design_matrix([0.5], knots.astype(float), degree).shape[1]


def splines(g):
    degree = int(g["degree"])
    if "knot_count" in g:
        count, grid = int(g["knot_count"]), np.linspace(0, g["knot_count"] - 1, 200)
        natural = CubicSpline(range(count), np.eye(count), bc_type="natural")(grid)
        sizes = [basis_size(count, 3) + basis_size(other, 3) - 1 for other in range(20)]
        return {
            "piecewise_df": basis_size(count, degree, degree + 1),
            "degrees_of_freedom": basis_size(count, degree),
            "continuous_df": basis_size(count, degree, degree),
            "natural_df": np.linalg.matrix_rank(natural),
            "other_knots": sizes.index(g["budget"]),
        }

    def curve(x):
        return (
            np.polyval(g["polynomial"][::-1], x)
            + np.maximum(x - np.array(g["knots"]), 0) ** degree @ g["changes"]
        )

    return {"fitted": curve(g["x"]), "slope": (curve(g["x"] + 1e-4) - curve(g["x"] - 1e-4)) / 2e-4}


def svm(g):
    """A hard margin fitted to one point on each edge recovers the classifier."""
    weights, point, label = np.array(g["weights"]), np.array(g["point"]), g["label"]
    edges = np.outer(np.array([-1, 1]) - g["intercept"], weights) / (weights @ weights)
    model = SVC(kernel="linear", C=1e6, tol=1e-9).fit(edges, [-1, 1])
    (score,), margin = model.decision_function([point]), np.linalg.norm(edges[1] - edges[0]) / 2
    signed = round(label * score, 2)
    return {
        "predicted": "positive" if model.predict([point]) == 1 else "negative",
        "distance": abs(score) * margin,
        "margin": margin,
        "slack": 2 * hinge_loss([label, -label], [score, -9 * label]),
        "position": "edge"
        if signed == 1
        else ["far", "across", "inside", "clear"][np.digitize(signed, [-1, 0, 1])],
        "crossing": point[0] + (label - score) / model.coef_[0, 0],
    }


def network(layers):
    model = MLPRegressor(hidden_layer_sizes=layers[1:-1], random_state=0)
    return model.partial_fit(np.zeros((2, layers[0])), np.zeros((2, layers[-1])).squeeze())


def size_of(model):
    return sum(array.size for array in model.coefs_ + model.intercepts_)


def neural_net(g):
    if "image" in g:
        convolved = correlate2d(g["image"], g["filter"], mode="valid")
        return {"convolved": convolved[0, 1], "pooled": convolved[:2, :2].max()}
    if "layers" in g:
        first, second, *rest = layers = [int(units) for units in g["layers"]]
        size = size_of(network(layers))
        return {"parameters": size, "added": size_of(network([first, second + 1, *rest])) - size}
    layers = np.array(g["hidden"]), np.array(g["outputs"])
    model = network([len(g["inputs"]), *map(len, layers)])
    model.coefs_, model.intercepts_ = [rows[:, 1:].T for rows in layers], [rows[:, 0] for rows in layers]
    (outputs,) = model.predict([g["inputs"]])
    return {"output": outputs[0], "softmax": np.exp(outputs[0]) / np.exp(outputs).sum()}


def kaplan_meier(g):
    curve = stats.ecdf(stats.CensoredData.right_censored(g["times"], np.array(g["events"]) == 0)).sf
    survival, ratio = float(curve.evaluate(g["at"])), np.exp(g["coefficient"]) ** g["difference"]
    return {
        "survival": survival,
        "median": curve.quantiles[np.argmax(curve.probabilities <= 0.5)],
        "conditional": survival / curve.evaluate(g["since"]),
        "hazard_ratio": ratio,
        "scaled_survival": survival**ratio,
    }


def multiple_testing(g):
    # A p-value exactly at its threshold passes, whichever way floats round.
    methods = {"bonferroni": "bonferroni", "holm": "holm", "benjamini_hochberg": "fdr_bh"}
    ranked, level = sorted(g["p_values"]), g["level"] + 1e-12
    tests = {part: multipletests(ranked, level, method, is_sorted=True) for part, method in methods.items()}
    return {part: test[0].sum() for part, test in tests.items()} | {
        "family_error": stats.binom(len(ranked), g["level"]).sf(0),
        "least_level": tests["benjamini_hochberg"][1][int(g["wanted"]) - 1],
    }


def naive_bayes(g):
    likelihoods, priors = np.array(g["likelihoods"]), np.array(g["priors"])
    model = BernoulliNB().fit(likelihoods, range(len(priors)))
    model.feature_log_prob_, model.class_log_prior_ = np.log(likelihoods), np.log(priors)
    case = [g.get("present", [1] * likelihoods.shape[1])]
    (joint,), (posteriors,) = np.exp(model.predict_joint_log_proba(case)), model.predict_proba(case)

    def lead(prior):
        return joint[0] * prior / priors[0] - joint[1:].sum() * (1 - prior) / (1 - priors[0])

    odds = posteriors[0] / posteriors[1]
    return {
        "evidence": joint.sum(),
        "posterior": posteriors[0],
        "odds": odds,
        "even_prior": brentq(lead, 0, 1),
    }


def lift(g):
    actual, size = np.array(g["actual"]), len(g["actual"])
    means = actual[np.argsort(g["predicted"])].reshape(int(g["groups"]), -1).mean(axis=1)

    def gini(scores):
        """The Lorenz curve is an ROC curve of units of loss against units of exposure."""
        weights = np.r_[actual, np.ones(size)]
        return 2 * roc_auc_score(np.repeat([1, 0], size), np.tile(scores, 2), sample_weight=weights) - 1

    return {
        "top_lift": means[-1] / actual.mean(),
        "quantile_lift": means[-1] / means[0],
        "gini": gini(g["predicted"]),
        "normalized_gini": gini(g["predicted"]) / gini(actual),
    }


ORACLES = [
    *(bootstrap_se, curse_of_dimension, splines, svm, neural_net),
    *(kaplan_meier, multiple_testing, naive_bayes, lift),
]


@pytest.mark.parametrize("oracle", ORACLES)
def test_every_part_agrees_with_an_independent_computation(oracle, monkeypatch):
    # statsmodels collects garbage in each call for Holm, which takes far longer than the rest.
    monkeypatch.setattr("gc.collect", lambda: 0)
    # libsvm keeps its kernel in single precision.
    tolerance = 1e-3 if oracle is svm else 1e-6

    @given(variants(oracle.__name__.replace("_", "-")))
    def agrees(drawn):
        assert values(drawn) == {
            part: value if isinstance(value, str) else pytest.approx(value, rel=tolerance, abs=tolerance)
            for part, value in oracle(givens(drawn)).items()
        }

    agrees()


def test_rounding_a_threshold_to_four_decimals_changes_no_verdict():
    for seed in range(150):
        g = givens(problem("multiple-testing", str(seed), difficulty="easy"))
        p, ranks = np.c_[g["p_values"]], np.arange(1, len(g["p_values"]) + 1)
        thresholds = g["level"] * np.r_[1 / ranks, ranks / len(ranks)] + 1e-12
        assert np.array_equal(p <= thresholds, p <= thresholds.round(4))


def test_an_expected_count_may_be_worked_from_the_rounded_share():
    drawn = problem(
        "curse-of-dimension", pins={"dimensions": 5, "width": 0.42, "n": 9000}, parts=["expected"]
    )
    assert examsmith.mark(drawn, {"expected": f"{9000 * 0.0131:.4f}"})["expected"].verdict == "right"


def test_mishandled_censoring_gives_these_curves():
    traps = trap_values(problem("kaplan-meier", pins=TIMES, parts=["survival"]), "survival")
    expected = {
        "censored-as-events": 1 / 2,
        "censored-dropped": 1 / 3,
        "censored-kept": 2 / 3,
        "complement": 0.4,
    }
    assert traps == pytest.approx(expected)


@pytest.mark.parametrize(
    ("family", "pins", "message"),
    [
        ("kaplan-meier", TIMES | {"at": 95}, "at is past the last time"),
        ("kaplan-meier", TIMES | {"events": "1,0"}, "times and events must be equally long, not 6 and 2"),
        ("kaplan-meier", {"coefficient": 5, "difference": 20}, "difference is past"),
        ("svm", PLANE | {"weights": "0,0"}, "weights must not be all zero"),
        ("svm", PLANE | {"label": 0}, "label must be 1 or -1"),
        ("naive-bayes", BAYES | {"priors": "0.5,0.6"}, "priors must sum to 1, not 1.1"),
        ("naive-bayes", BAYES | {"likelihoods": "0,1;1,0"}, "impossible in every class"),
        ("splines", {"knots": "5,2"}, "knots must ascend"),
        ("bootstrap-se", {"original": "1,2,3", "resamples": "1,1,2;1,2,9"}, "only values of original"),
        ("lift", {"predicted": "1,1,2", "actual": "1,2,3", "groups": 3}, "predicted must all differ"),
        ("multiple-testing", {"p_values": "0.1,1.2"}, "at most 1"),
    ],
)
def test_refusals(family, pins, message):
    with pytest.raises(InputError, match=message):
        problem(family, pins=pins)


@pytest.mark.parametrize("chapter", range(2, 14))
def test_a_chapter_has_problems_and_asks_only_its_own(chapter):
    families = CATALOGUE.select([f"islr-{chapter}"])
    assert families
    for family in families:
        assert {part.chapter for part in draw(Request(family), "1").parts} == {chapter}
