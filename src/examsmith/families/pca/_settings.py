"""Stories for problems about the components of several numeric predictors."""

from typing import NamedTuple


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
