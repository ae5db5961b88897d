"""Stories for problems about the components of several numeric predictors."""

from collections.abc import Sequence
from typing import NamedTuple

from examsmith.authoring import Fraction


class Study(NamedTuple):
    # Starts a sentence.
    analyst: str
    # A plural that follows a count: "five ...".
    measures: str
    # One observation, and several.
    case: str
    cases: str
    # Completes "a model to predict ...".
    outcome: str


STUDIES = (
    Study("An auto insurer", "telematics scores", "driver", "drivers", "whether a driver will make a claim"),
    Study("A life insurer", "payment-history scores", "policy", "policies", "whether a policy will lapse"),
    Study("A bank", "credit-file scores", "borrower", "borrowers", "whether a borrower will default"),
    Study(
        "A health insurer", "billing scores", "provider", "providers", "whether a provider bills fraudulently"
    ),
    Study("A clinic", "blood-panel scores", "patient", "patients", "whether a patient has diabetes"),
    Study(
        "A property insurer",
        "inspection scores",
        "building",
        "buildings",
        "whether a building will have a fire",
    ),
    Study("A pension fund", "engagement scores", "member", "members", "whether a member will retire early"),
    Study(
        "A crop insurer", "soil and weather indices", "farm", "farms", "whether a farm's harvest will fail"
    ),
)


class Survey(NamedTuple):
    """Named variables on one scale, so that a PCA of their covariance matrix makes sense."""

    # Starts a sentence.
    analyst: str
    case: str
    cases: str
    # A plural that follows a count: "two ...".
    measures: str
    # Completes "..., in ...".
    unit: str
    # Six single words, each naming one of the measures. Short enough for a table or a biplot.
    variables: tuple[str, ...]
    # Completes "a model to predict ...".
    outcome: str
    # Whether the measures would all rise and fall together, as test marks do.
    in_step: bool = False

    def allows(self, covariance: Sequence[Sequence[Fraction]]) -> bool:
        """Whether the signs of these covariances are believable in this story."""
        return not self.in_step or min(map(min, covariance)) >= 0


SURVEYS = (
    Survey(
        "An auto insurer",
        "territory",
        "territories",
        "claim rates",
        "claims per 1,000 vehicles",
        ("collision", "theft", "glass", "liability", "hail", "fire"),
        "whether a territory will make a loss",
    ),
    Survey(
        "A health insurer",
        "employer group",
        "employer groups",
        "kinds of yearly spending",
        "thousands of dollars",
        ("hospital", "pharmacy", "dental", "imaging", "therapy", "laboratory"),
        "whether a group will renew",
        in_step=True,
    ),
    Survey(
        "A bank",
        "customer",
        "customers",
        "kinds of monthly card spending",
        "tens of dollars",
        ("groceries", "travel", "fuel", "dining", "clothing", "utilities"),
        "whether a customer will miss a payment",
    ),
    Survey(
        "A property insurer",
        "district",
        "districts",
        "kinds of yearly loss",
        "dollars per $10,000 insured",
        ("wind", "water", "fire", "theft", "frost", "subsidence"),
        "whether a district will need a rate increase",
    ),
    Survey(
        "A college",
        "student",
        "students",
        "test marks",
        "points",
        ("algebra", "statistics", "economics", "finance", "computing", "writing"),
        "whether a student will graduate on time",
        in_step=True,
    ),
    Survey(
        "A crop insurer",
        "farm",
        "farms",
        "crop yields",
        "bushels per acre",
        ("wheat", "barley", "oats", "rye", "canola", "soybeans"),
        "whether a farm will make a claim",
        in_step=True,
    ),
    Survey(
        "A life insurer",
        "agency",
        "agencies",
        "kinds of monthly sales",
        "policies",
        ("term", "annuity", "disability", "endowment", "accident", "funeral"),
        "whether an agency will meet its target",
    ),
)
