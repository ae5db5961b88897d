"""Mistakes that several PCA families test."""

from examsmith.authoring import Trap

# How often a drawn PC1 carries the signal. It need not, but a student must not learn that it never does.
PC1_CARRIES_SIGNAL = 0.42

UNITS_IGNORED = Trap(
    "units-ignored",
    "Units thought not to matter",
    "supposing that a PCA does not depend on the variables' units",
    "Rescaling one variable changes the covariance matrix and its components; only a PCA of standardized "
    "variables is free of units.",
)
