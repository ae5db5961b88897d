"""The mistakes of a nearest-neighbours vote."""

from examsmith.authoring import Trap

TRAPS = (
    Trap(
        "whole-sample-vote",
        "Every point given a vote",
        "letting the whole training set vote",
        "Only the K nearest points vote, however common a class is elsewhere.",
    ),
    Trap(
        "nearest-only",
        "Nearest point followed",
        "following the single nearest point",
        "Each of the K neighbours has one vote, so the nearest can be outvoted.",
    ),
    Trap(
        "other-class-share",
        "Votes for the other class",
        "counting the neighbours in class 0",
        "Count the class that is asked about, whether or not it wins.",
    ),
    Trap(
        "root-not-taken",
        "Squared distance for distance",
        "stopping at the squared distance",
        "Squares serve for ranking, but a distance needs the root.",
    ),
    Trap(
        "manhattan-distance",
        "Manhattan for Euclidean distance",
        "adding the absolute differences instead of their squares",
        "Euclidean distance squares each difference, adds, and takes the root.",
    ),
)
