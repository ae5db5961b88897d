"""The mistakes of a K-means step."""

from examsmith.authoring import Trap

TRAPS = (
    Trap(
        "pairwise-variation",
        "Variation over pairs",
        "adding the squared distances over all ordered pairs in each cluster and dividing by its size",
        "That convention gives exactly twice the sum of squares about the centroids.",
    ),
    Trap(
        "unsquared-distances",
        "Distances not squared",
        "adding the distances to the centroids without squaring them",
        "K-means minimizes squared distances, so take no roots.",
    ),
    Trap(
        "grand-centroid",
        "One centroid for all",
        "using the mean of all the points as the centroid",
        "Each cluster has its own centroid, the mean of its members alone.",
    ),
    Trap(
        "centroid-sum",
        "Sum for mean",
        "adding the members' coordinates and not dividing",
        "Divide each total by the number of points in the cluster.",
    ),
    Trap(
        "stayers-counted",
        "Points that stay counted",
        "counting the points that stay where they are",
        "A point moves only if another centroid is nearer than its own.",
    ),
    Trap(
        "stale-centroids",
        "Centroids not updated",
        "measuring the new clusters from the old centroids",
        "Once points have moved, recompute each centroid before measuring.",
    ),
)
