"""The mistakes of cross-validation and the bootstrap."""

from examsmith.authoring import Trap

TRAPS = (
    Trap(
        "sums-averaged",
        "Sums of squares averaged",
        "working with each fold's sum of squared errors instead of its mean",
        "Divide each fold's sum by the number of observations held out in it.",
    ),
    Trap(
        "best-fold",
        "Best fold reported",
        "reporting the fold with the least error",
        "Every fold estimates the same test error, so average them all.",
    ),
    Trap(
        "sd-for-se",
        "Standard deviation for standard error",
        "stopping at the standard deviation of the folds' errors",
        "The estimate is a mean of k errors, so divide their standard deviation by √k.",
    ),
    Trap(
        "training-for-test",
        "Training error for test error",
        "averaging the squared residuals of the full fit",
        "A point pulls the fit towards itself, so its residual understates the error of predicting it.",
    ),
    Trap(
        "leverage-unsquared",
        "Leverage factor not squared",
        "dividing each squared residual by 1 − h instead of its square",
        "Divide the residual by 1 − h first, then square.",
    ),
    Trap(
        "errors-not-averaged",
        "Squared errors not averaged",
        "adding the squared errors and not dividing by their number",
        "A mean squared error divides by the number of observations.",
    ),
    Trap(
        "lowest-error",
        "Least error chosen",
        "choosing the model with the least error",
        "The rule gives up a little estimated accuracy for a simpler model.",
    ),
    Trap(
        "own-standard-error",
        "Each model's own standard error",
        "allowing each model its own standard error",
        "There is one limit for all: the least error plus the standard error of that same model.",
    ),
    Trap(
        "largest-within",
        "Largest model within the limit",
        "choosing the largest model within the limit",
        "Of the models that are about as good as the best, take the simplest.",
    ),
    Trap(
        "limit-below",
        "Standard error subtracted",
        "subtracting the standard error from the least error",
        "No model is below the least error, so the allowance goes above it.",
    ),
    Trap(
        "in-for-out",
        "In the sample and out of it exchanged",
        "exchanging being in a bootstrap sample with being left out of it",
        "(1 − 1/n)ⁿ is the chance that all n draws miss the observation.",
    ),
    Trap(
        "one-draw",
        "One draw for the whole sample",
        "using the chance for a single draw",
        "A bootstrap sample makes n independent draws, and any of them can pick the observation.",
    ),
    Trap(
        "large-sample-limit",
        "Large-sample limit used",
        "using the limit for large n, in which 63.2% of observations are included",
        "The limit 1 − 1/e is only approached as n grows: use the n that is given.",
    ),
    "divisor-n",
)
