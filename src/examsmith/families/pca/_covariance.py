"""Valid covariance matrices: refusing any other, and drawing one whose components are tidy."""

from collections.abc import Sequence
from itertools import combinations

from examsmith.authoring import Draw, Fraction, Matrix, require
from examsmith.families.pca._vectors import dot


def require_covariance(matrix: Matrix) -> None:
    """Refuse a matrix that is not square, symmetric and positive semi-definite, or that is all zero."""
    name, size = "covariance", len(matrix)
    require(len(matrix[0]) == size, name, f"must be square, but it is {size} by {len(matrix[0])}")
    pairs = list(combinations(range(size), 2))
    for i, j in pairs:
        require(
            matrix[i][j] == matrix[j][i],
            name,
            f"is not symmetric: row {i + 1}, column {j + 1} is {matrix[i][j]}, "
            f"but row {j + 1}, column {i + 1} is {matrix[j][i]}",
        )
    indefinite = "is not positive semi-definite:"
    for i in range(size):
        require(matrix[i][i] >= 0, name, f"{indefinite} the variance in row {i + 1} is negative")
    for i, j in pairs:
        require(
            matrix[i][j] ** 2 <= matrix[i][i] * matrix[j][j],
            name,
            f"{indefinite} the covariance in row {i + 1}, column {j + 1} is larger in size than "
            "the product of the two standard deviations",
        )
    require(_is_semidefinite(matrix), name, f"{indefinite} a weighted sum would have a negative variance")
    require(any(map(any, matrix)), name, "is all zero, so there is no variance to share")


def _is_semidefinite(matrix: Sequence[Sequence[Fraction]]) -> bool:
    """Regress the other variables on the first, and ask the same of what is left."""
    if not matrix:
        return True
    (variance, *covariances), *rest = matrix
    if variance < 0 or (variance == 0 and any(covariances)):
        return False
    left = [
        [x - row[0] * c / (variance or 1) for x, c in zip(row[1:], covariances, strict=True)] for row in rest
    ]
    return _is_semidefinite(left)


def _along(vector: tuple[int, int], second: Fraction | int, stretch: Fraction | int) -> Matrix:
    """The matrix whose PC1 lies along the vector, with eigenvalues second + stretch x length² and second."""
    x, y = map(Fraction, vector)
    return (second + stretch * x * x, stretch * x * y), (stretch * x * y, second + stretch * y * y)


def draw_covariance(draw: Draw, vectors: Sequence[tuple[int, int]], largest: int = 60) -> Matrix:
    """A whole-number matrix with whole eigenvalues up to `largest`, and PC1 along one of the vectors."""
    vector = draw.choice(vectors)
    length_squared = dot(vector, vector)
    stretch = draw.integer(1, max(1, (largest - 2) // length_squared))
    gap = stretch * length_squared
    return _along(vector, draw.integer(1, max(1, min(gap, largest - gap))), stretch)
