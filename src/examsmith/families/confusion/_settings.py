"""Stories for problems about two classes."""

from typing import NamedTuple


class Task(NamedTuple):
    # Starts a sentence.
    analyst: str
    # One observation, and several. The first reads rightly after "a".
    case: str
    cases: str
    # Completes "a model to predict ...".
    outcome: str
    # The classes as one-word table labels. The positive class is the rarer one, which the model flags.
    positive: str
    negative: str
    # The cases of each class, after a count or "the": "fraudulent claims".
    positives: str
    negatives: str
    # Completes "the claim ..." or "a claim that ...".
    is_positive: str
    is_negative: str
    # What is done with a flagged case. Completes "whether to ...".
    action: str
    # A false negative and a false positive, as noun phrases: "paying a fraudulent claim".
    miss: str
    alarm: str
    # Multiples of this many dollars, from 1 to about 100, are plausible costs of an error.
    cost_unit: int
    # Why a true positive may cost or earn something. Each completes "$50 in ...".
    hit_expense: str
    hit_income: str
    # Whether a false positive can plausibly cost nearly as much as a false negative, or more.
    alarm_can_cost_more: bool = False


TASKS = (
    Task(
        "An auto insurer",
        "claim",
        "claims",
        "whether a claim is fraudulent",
        "Fraud",
        "Genuine",
        "fraudulent claims",
        "genuine claims",
        "is fraudulent",
        "is genuine",
        "investigate the claim",
        "paying a fraudulent claim",
        "investigating a genuine claim",
        100,
        "legal fees",
        "recoveries",
    ),
    Task(
        "A life insurer",
        "policy",
        "policies",
        "whether a policy will lapse",
        "Lapse",
        "Renew",
        "policies that lapse",
        "policies that renew",
        "will lapse",
        "will renew",
        "offer a retention discount",
        "losing a policy without trying to keep it",
        "discounting a policy that would have renewed",
        10,
        "discounts",
        "later profit",
        alarm_can_cost_more=True,
    ),
    Task(
        "A bank",
        "loan",
        "loans",
        "whether a loan will default",
        "Default",
        "Repaid",
        "loans that default",
        "loans that are repaid",
        "will default",
        "will be repaid",
        "decline the loan",
        "granting a loan that defaults",
        "declining a loan that would have been repaid",
        200,
        "credit checks",
        "referral fees",
    ),
    Task(
        "A clinic",
        "patient",
        "patients",
        "whether a patient has diabetes",
        "Diabetic",
        "Healthy",
        "diabetic patients",
        "healthy patients",
        "has diabetes",
        "is healthy",
        "refer the patient for further tests",
        "treating a diabetic patient late",
        "referring a healthy patient",
        100,
        "early care",
        "grants",
    ),
    Task(
        "A property insurer",
        "building",
        "buildings",
        "whether a building has a leak",
        "Leaky",
        "Dry",
        "leaky buildings",
        "dry buildings",
        "has a leak",
        "is dry",
        "inspect the building",
        "leaving a leak unrepaired",
        "inspecting a dry building",
        100,
        "repairs",
        "warranty refunds",
    ),
    Task(
        "A card issuer",
        "payment",
        "payments",
        "whether a payment is fraudulent",
        "Fraud",
        "Valid",
        "fraudulent payments",
        "valid payments",
        "is fraudulent",
        "is valid",
        "block the payment",
        "approving a fraudulent payment",
        "blocking a valid payment",
        5,
        "staff time",
        "network rebates",
        alarm_can_cost_more=True,
    ),
    Task(
        "A health insurer",
        "bill",
        "bills",
        "whether a hospital bill is inflated",
        "Inflated",
        "Fair",
        "inflated bills",
        "fair bills",
        "is inflated",
        "is fair",
        "audit the bill",
        "paying an inflated bill",
        "auditing a fair bill",
        20,
        "audit fees",
        "penalties",
        alarm_can_cost_more=True,
    ),
    Task(
        "A manufacturer",
        "pump",
        "pumps",
        "whether a pump is faulty",
        "Faulty",
        "Sound",
        "faulty pumps",
        "sound pumps",
        "is faulty",
        "is sound",
        "hold the pump back for testing",
        "shipping a faulty pump",
        "testing a sound pump",
        10,
        "rework",
        "supplier refunds",
    ),
)
