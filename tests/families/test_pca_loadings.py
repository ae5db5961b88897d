import numpy as np
import pytest
from hypothesis import given
from scipy.linalg import null_space
from scipy.optimize import linprog
from support.families import assert_case, assert_values, givens, problem, trap_values, variants

from examsmith.errors import InputError
from examsmith.families.pca.pca_loadings import FRAMES
from examsmith.marking import mark
from examsmith.model import Arrow

FAMILY = "pca-loadings"
SMALL = {"pc1": "2/3,2/3", "pc2": "1/3,-2/3,2/3", "eigenvalue": 1.44, "variable": 1}


@pytest.mark.parametrize(
    ("pins", "expected"),
    [
        (SMALL | {"observation": "3,0,-3"}, {"missing": 1 / 3, "score": -1, "correlation": 0.8}),
        ({"pc1": "0.6", "pc2": "0.8,0.6"}, {"missing": -0.8}),
        ({"pc1": "1", "pc2": "0,1"}, {"missing": 0, "correlation": 1}),
        # The USArrests loadings to three decimals, which are not exactly orthonormal.
        ({"pc1": "0.536,0.583,0.278", "pc2": "0.418,0.188,-0.873,-0.167"}, {"missing": 0.295531**0.5}),
    ],
)
def test_known_answers(pins, expected):
    assert_case(FAMILY, pins, expected)


@given(variants(FAMILY))
def test_agrees_with_numpy(drawn):
    g = givens(drawn)
    pc2, index = np.array(g["pc2"]), int(g["variable"]) - 1
    # The family finds the last loading from the length, so find it here from the right angle.
    pc1 = np.array([*g["pc1"], -pc2[:-1] @ g["pc1"] / pc2[-1]])
    standardized = np.subtract(g["observation"], g.get("means", 0)) / g.get("deviations", 1)
    rebuilt = np.array(g["scores"]) @ [pc1, pc2]
    assert_values(
        drawn,
        {
            "missing": pc1[-1],
            "score": standardized @ pc2,
            "correlation": (g["eigenvalue"] * pc1)[index] / np.sqrt(g["eigenvalue"]),
            "highest": "pqrst"[rebuilt[:, index].argmax()],
        },
    )
    assert pc2 @ pc2 == pytest.approx(1, abs=0.01) and pc1[0] > 0 and pc2[0] > 0


@given(variants(FAMILY))
def test_no_case_is_an_outlier(drawn):
    g = givens(drawn)
    standardized = np.subtract(g["observation"], g.get("means", 0)) / g.get("deviations", 1)
    own = np.array([[*g["pc1"], drawn.parts[0].value], g["pc2"]]) @ standardized
    # PC2 is taken to have the variance of one standardized variable.
    distances = np.linalg.norm([*g["scores"], own] / np.sqrt([g["eigenvalue"], 1]), axis=1)
    assert distances.max() <= 2 + 1e-9


def test_the_biplot_does_not_give_the_missing_loading_away():
    for parts, arrows in ((["highest"], 3), (["missing", "highest"], 2)):
        (figure,) = problem(FAMILY, pins=SMALL, parts=parts).figures.values()
        assert sum(isinstance(layer, Arrow) for layer in figure.layers) == arrows


def test_trap_values():
    raw = {"observation": "16,20,21", "means": "10,20,30", "deviations": "2,5,3"}
    drawn = problem(FAMILY, pins=SMALL | raw | {"scores": "6,3;2.5,1"}, parts=["all"])
    assert trap_values(drawn, "missing") == pytest.approx({"loading-sum": -1 / 3, "joint-norm": 5**0.5 / 3})
    assert trap_values(drawn, "score") == pytest.approx({"unscaled": -4, "uncentred": 6})
    assert trap_values(drawn, "correlation") == pytest.approx({"loading-correlation": 2 / 3})
    assert trap_values(drawn, "highest") == {"nearest-point": "q"}


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"pc1": "0.9,0.9"}, "pc1 has squares that add to more than 1"),
        ({"pc1": "0.6", "pc2": "0.5,0.5"}, "pc2 must have squares that add to 1"),
        ({"pc1": "0.6", "pc2": "0.6,0.8"}, "orthogonal to pc2"),
        ({"pc1": "0.6", "deviations": "1,2,3"}, "pc2 and deviations must be equally long, not 2 and 3"),
        ({"pc1": "0.6", "eigenvalue": 1.9}, "eigenvalue would give a correlation with PC1 above 1"),
    ],
)
def test_refusals(pins, message):
    with pytest.raises(InputError, match=message):
        problem(FAMILY, pins=pins)


def test_thirds_are_exactly_orthogonal():
    drawn = problem(FAMILY, pins=SMALL, parts=["missing"])
    assert "but for rounding" not in drawn.solution and "as exact" not in drawn.parts[0].prompt


@pytest.mark.parametrize("pins", [{}, {"pc1": "0.6", "pc2": "0.8,0.6"}])
def test_measures_that_move_together_load_with_one_sign(pins):
    for seed in range(30):
        drawn = problem(FAMILY, str(seed), pins=pins, parts=["missing"])
        if min(*givens(drawn)["pc1"], drawn.parts[0].value) < 0:
            assert not drawn.statement.startswith(("A college", "A crop", "A health"))


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_options_keep_to_a_stated_sign(difficulty):
    stated = 0
    for seed in range(20):
        (part,) = problem(FAMILY, str(seed), difficulty=difficulty, parts=["missing"], choices=5).parts
        if "with its sign" not in part.prompt:
            stated += 1
            assert all((option.value < 0) == ("negative" in part.prompt) for option in part.options)
    assert stated < 5 if difficulty == "hard" else stated == 20


def has_a_correlation_matrix(pc1, pc2, variance):
    """By a linear program: the rest of the matrix is a mixture of many directions orthogonal to both."""
    later = null_space([pc1, pc2])
    units = np.random.default_rng(0).normal(size=(300, later.shape[1])) @ later.T
    units /= np.linalg.norm(units, axis=1, keepdims=True)
    # The unknowns are PC2's variance and each direction's weight. No direction may vary more than PC2.
    found = linprog(
        np.zeros(301),
        A_ub=np.column_stack([-np.ones(300), (units @ units.T) ** 2]),
        b_ub=np.zeros(300),
        A_eq=np.column_stack([pc2, units.T]) ** 2,
        b_eq=1 - variance * pc1**2,
        bounds=(0, variance),
    )
    return found.success


@pytest.mark.parametrize(("difficulty", "pins"), [("medium", {}), ("hard", {}), ("hard", {"eigenvalue": 2})])
def test_some_correlation_matrix_has_the_drawn_components(difficulty, pins):
    for seed in range(5):
        drawn = problem(FAMILY, str(seed), difficulty=difficulty, pins=pins, parts=["missing"])
        g = givens(drawn)
        pc1, pc2 = np.array([*g["pc1"], drawn.parts[0].value]), g["pc2"] / np.linalg.norm(g["pc2"])
        assert has_a_correlation_matrix(pc1, pc2, g["eigenvalue"])


def test_frames_are_orthonormal_and_belong_to_correlation_matrices():
    for frame in FRAMES:
        pc1, pc2 = np.array(frame["pc1"]), np.array(frame["pc2"])
        assert pc1 @ pc1 == 10_000 and pc1 @ pc2 == 0 and abs(np.linalg.norm(pc2) - 100) < 0.3
    for frame in FRAMES[::4]:
        pc1, pc2 = np.array(frame["pc1"]), np.array(frame["pc2"])
        for sd in {frame["sd"][0], frame["sd"][-1]}:
            assert has_a_correlation_matrix(pc1 / 100, pc2 / np.linalg.norm(pc2), sd**2 / 100), frame


def test_the_linear_program_can_refuse():
    # The last variable's variance is at most 1.44 × 0.01 + λ₂ × 0.99, so λ₂ is at least 0.99. Then the
    # first variable's is at least 1.44 × 0.49 + 0.99 × 0.49, which is above 1.
    pc1, pc2 = np.array([0.7, 0.7, 0.1, 0.1]), np.array([0.7, -0.7, 0.1, -0.1])
    assert not has_a_correlation_matrix(pc1, pc2, 1.44)


def test_a_wrong_sign_and_unreversed_scores_are_known_mistakes():
    pins = {"pc1": "0.49,0.25,-0.35,-0.57", "pc2": "0.41,-0.4,-0.68,0.27,-0.37"}
    missing, reversal = problem(FAMILY, pins=pins, parts=["missing", "reversal"]).parts
    assert [mark(missing, typed).trap for typed in ("0.5", "-0.5", "0.929", "-0.929")] == [
        None,
        "loading-sign",
        "joint-norm",
        "joint-norm",
    ]
    traps = {option.value: option.trap for option in reversal.options if not option.correct}
    assert traps == {
        "error": "sign-unique",
        "variance": "sign-unique",
        "others": "sign-unique",
        "scores": "scores-not-reversed",
    }
