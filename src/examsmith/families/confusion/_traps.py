"""Mistakes with class rates that the shared catalogue does not have."""

from examsmith.authoring import Trap

BALANCED_VS_OVERALL = Trap(
    "balanced-vs-overall",
    "Accuracy or balanced accuracy",
    "confusing overall accuracy with the plain average of sensitivity and specificity",
    "Accuracy weights each class by its size; balanced accuracy gives the two classes equal weight.",
)
RATE_COMPLEMENT = Trap(
    "rate-complement",
    "Right and wrong exchanged",
    "using the share classified rightly for the share classified wrongly, or the reverse",
    "Sensitivity and specificity count right predictions; each error rate is 1 minus one of them.",
)
