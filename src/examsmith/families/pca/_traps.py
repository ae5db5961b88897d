"""Mistakes that several PCA families test."""

from examsmith.authoring import Trap

UNITS_IGNORED = Trap(
    "units-ignored",
    "Units thought not to matter",
    "supposing that a PCA does not depend on the variables' units",
    "Rescaling one variable changes the covariance matrix and its components; only a PCA of standardized "
    "variables is free of units.",
)
