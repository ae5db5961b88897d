"""Each idea that the subject rests on, with a family and trap that test it."""

import re

import pytest
from support.families import problem

# The idea, the family, the trap, and words that show a problem to be about that idea and not a neighbour.
IDEAS = [
    (
        "a share is an eigenvalue over the total",
        "eigenvalue-share",
        "sd-share",
        "proportion of the total variance",
    ),
    ("the first k components' share", "eigenvalue-share", "single-vs-cumulative", "components together"),
    ("keeping components up to a threshold", "eigenvalue-share", "stop-short", "at least"),
    ("at least includes equality", "eigenvalue-share", "strict-threshold", "at least"),
    ("a share of variance is not an accuracy", "eigenvalue-share", "share-as-accuracy", "classif"),
    ("a share of variance is not R²", "signal-variance", "share-as-r2", "Only PC1 is kept"),
    ("a response's variance is signal plus noise", "signal-variance", "noise-omitted", "noise"),
    ("PCA never sees the labels", "pca-concepts", "pca-uses-labels", "class labels|response has been"),
    ("the variance of a weighted sum", "score-variance", "dropped-cross-term", "What is the variance"),
    ("why directions have unit length", "score-variance", "unit-length-optional", "constraint"),
    ("the Lagrange argument", "pca-concepts", "unit-length-optional", "Lagrangian"),
    ("centring", "pca-projection", "uncentred", "Their means are"),
    ("scores on a unit direction", "pca-projection", "unnormalized", "score on PC"),
    ("reconstruction from one component", "pca-projection", "no-mean-back", "from PC1 alone"),
    ("compression loses what is dropped", "pca-concepts", "lossless-compression", "rebuil|dropped"),
    (
        "keeping all components reduces nothing",
        "pca-concepts",
        "all-components-reduce",
        "all ten|every principal",
    ),
    ("category codes are not measurements", "pca-concepts", "codes-as-numbers", "code"),
    ("uncorrelated is not independent", "pca-concepts", "uncorrelated-independent", "independent"),
    ("components are linear", "pca-concepts", "pca-nonlinear", "curve|circle"),
    ("a component's sign is arbitrary", "pca-concepts", "sign-unique", "sign"),
    ("covariance against correlation", "scale-effect", "unscaled", "PCA of the standardized variables"),
    ("a large scale is not importance", "scale-effect", "scale-as-importance", "more important"),
    ("dollars against thousands", "scale-effect", "units-ignored", "in dollars and .* thousands of dollars"),
    ("dollars against thousands, as a claim", "pca-concepts", "scale-as-importance", "in dollars and income"),
    ("a component is not a cause", "same-covariance", "component-as-cause", "PCA"),
    ("a shared factor fits the matrix", "same-covariance", "correlation-as-covariance", "shared factor"),
    ("a directed link fits it too", "same-covariance", "slope-unsquared", "drives"),
    ("the sample covariance divides by n − 1", "variance-cutoff", "divisor-n", "divisor"),
    ("a cutoff can drop the separator", "variance-cutoff", "share-as-accuracy", "highest accuracy"),
    ("variance within plus variance between", "normal-classification", "no-between-variance", "variance"),
    ("a normal's second number is its variance", "normal-classification", "variance-as-sd", "accura"),
    ("a wide component can be pure noise", "normal-classification", "share-as-accuracy", "PC1"),
    ("leakage", "pca-concepts", "leakage", "before the data are split|estimated without it"),
    ("sensitivity and specificity", "confusion-matrix", "transposed", "sensitivity|specificity"),
    ("accuracy hides a rare class", "pca-concepts", "accuracy-hides-minority", "fraudulent|each class"),
    ("each error has its own cost", "error-cost", "cost-swap", "cost"),
    ("cost, not accuracy, picks the model", "error-cost", "accuracy-picks", "cost"),
    ("average cost is over all cases", "error-cost", "average-over-errors", "average|per "),
    ("validation is evidence, not proof", "pca-concepts", "validation-as-proof", "new data|new cases|future"),
]


def printed(drawn):
    """What a student reads."""
    options = (option.text for part in drawn.parts for option in part.options)
    return " ".join(" ".join([drawn.statement, *(part.prompt for part in drawn.parts), *options]).split())


@pytest.mark.parametrize(
    ("family", "trap", "words"), [row[1:] for row in IDEAS], ids=[row[0] for row in IDEAS]
)
def test_a_problem_on_the_idea_can_be_drawn(family, trap, words):
    for seed in range(30):
        drawn = problem(family, str(seed), trap=trap)
        assert trap in {tested.id for part in drawn.parts for tested in part.tested_traps}
        if re.search(words, printed(drawn)):
            return
    pytest.fail(f"no problem of {family} that tests {trap} speaks of {words!r}")
