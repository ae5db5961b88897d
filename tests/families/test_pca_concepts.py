import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from support.families import assert_case, problem, variants

from examsmith.errors import InputError
from examsmith.families.pca.pca_concepts import BANK
from examsmith.marking import mark

FAMILY = "pca-concepts"
TEXTS = [statement.text for statement in BANK.values()]
TRUTH = np.array([statement.true for statement in BANK.values()])
CUES = {
    "absolute": "always|never|only|must|cannot|all|every|any|necessarily|certain|exactly",
    "hedge": "can|may|might|tends",
    "negation": "not|no|never|cannot|without",
    "reason given": "since|because|so",
    "condition": "if|when|whenever",
} | {word: word for word in ("always", "never", "only", "can", "may", "not", "must", "cannot")}


def test_statement_numbers_are_stable():
    assert list(BANK) == list(range(1, len(BANK) + 1))
    # The first 72 come four to a trap, true and false by turns.
    assert list(TRUTH[:72]) == [True, False] * 36
    firsts = """
        share-as-accuracy share-as-r2 pca-uses-labels scale-as-importance units-ignored
        component-as-cause uncorrelated-independent sign-unique leakage codes-as-numbers
        all-components-reduce lossless-compression pca-nonlinear unit-length-optional loading-sum
        accuracy-hides-minority accuracy-picks validation-as-proof
    """
    assert [BANK[number].trap for number in range(1, 73)] == [
        trap for trap in firsts.split() for _ in range(4)
    ]


def test_about_half_are_false():
    assert len(set(TEXTS)) == len(BANK) >= 60 and 0.45 <= TRUTH.mean() <= 0.55


@pytest.mark.parametrize("length", [len, lambda text: len(text.split())], ids=["characters", "words"])
def test_length_does_not_tell(length):
    assert 0.4 <= roc_auc_score(TRUTH, [length(text) for text in TEXTS]) <= 0.6


@pytest.mark.parametrize("cue", CUES)
def test_no_cue_word_tells(cue):
    has_cue = np.array([bool(re.search(rf"\b({CUES[cue]})\b", text, re.IGNORECASE)) for text in TEXTS])
    assert has_cue.sum() >= 4 and 1 / 3 <= TRUTH[has_cue].mean() <= 2 / 3
    assert 0.44 <= np.mean(has_cue == TRUTH) <= 0.56


def held_out_accuracy(folds, groups=None):
    model = make_pipeline(CountVectorizer(binary=True), LogisticRegression())
    return np.mean(cross_val_predict(model, TEXTS, TRUTH, cv=folds, groups=groups) == TRUTH)


def test_a_bag_of_words_does_not_tell():
    traps = [statement.trap for statement in BANK.values()]
    assert 0.38 <= held_out_accuracy(LeaveOneGroupOut(), traps) <= 0.6
    # Random folds split a trap's true and false statements, which share words, and so score below chance.
    assert held_out_accuracy(StratifiedKFold(6, shuffle=True, random_state=0)) <= 0.6


@pytest.mark.parametrize(
    ("statements", "key"), [("29,42,61", "i_iii"), ("26,30,54", "none"), ("9,15,55", "i_ii_iii")]
)
def test_known_answers(statements, key):
    assert_case(FAMILY, {"statements": statements}, {"which": key})


@given(variants(FAMILY))
def test_no_two_statements_share_an_idea(drawn):
    for first, second in combinations((BANK[int(number)] for number in drawn.givens["statements"]), 2):
        assert first.trap != second.trap and not set(first.ideas) & set(second.ideas)


@given(variants(FAMILY))
def test_each_wrong_option_names_every_statement_that_it_misjudges(drawn):
    claims = {
        n: BANK[int(number)] for n, number in zip(("I", "II", "III"), drawn.givens["statements"], strict=True)
    }
    options = drawn.parts[0].options
    assert len({option.text for option in options}) == 5 and sum(option.correct for option in options) == 1
    for option in options:
        called_true = re.findall(r"\bI+\b", option.text)
        misjudged = {n: claim for n, claim in claims.items() if claim.true != (n in called_true)}
        marked = mark(drawn.parts[0], option.label)
        assert option.correct == (not misjudged)
        assert sorted(re.findall(r"\bI+\b", marked.message)) == list(misjudged)
        assert marked.traps == tuple(claim.trap for claim in misjudged.values())


def test_feedback_says_which_way_each_statement_was_misjudged():
    # Statements 1 and 3 are true and 2 is false. All three have one trap.
    (part,) = problem(FAMILY, pins={"statements": "1,2,3"}).parts
    marked = mark(part, "II only")
    assert marked.traps == ("share-as-accuracy",)
    assert marked.message == (
        "That choice comes from taking statement II to be true, and statements I and III to be false."
    )


def test_the_options_do_not_point_to_the_key():
    parts = [problem(FAMILY, str(seed)).parts[0] for seed in range(500)]
    assert max(Counter(part.shown for part in parts).values()) < 0.26 * len(parts)
    assert max(Counter(part.value for part in parts).values()) < 0.18 * len(parts)

    def most_typical(part):
        """The option that agrees most with the others."""
        sets = {option.label: set(option.value.split("_")) - {"none"} for option in part.options}
        return min(sets, key=lambda label: sum(len(sets[label] ^ other) for other in sets.values()))

    assert np.mean([most_typical(part) == part.shown for part in parts]) < 0.26


@pytest.mark.parametrize(
    ("statements", "message"),
    [("1,1,9", "must be three different"), ("1,9", "needs 3 numbers"), ("1,9,999", "must be at most")],
)
def test_refusals(statements, message):
    with pytest.raises(InputError, match=f"statements {message}"):
        problem(FAMILY, pins={"statements": statements})
