import numpy as np
import pytest
from support.families import givens, problem


@pytest.mark.parametrize("family", ["pca-projection", "score-variance", "pca-data"])
def test_test_marks_and_crop_yields_never_covary_negatively(family):
    opposed = []
    for seed in range(60):
        drawn = problem(family, str(seed), difficulty="hard")
        g = givens(drawn)
        if np.min(np.cov(np.transpose(g["data"])) if "data" in g else g["covariance"]) < 0:
            opposed.append(drawn.statement)
    assert opposed and not any("test marks" in text or "crop yields" in text for text in opposed)
