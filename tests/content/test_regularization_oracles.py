"""The references of 04-regularization against scikit-learn and SciPy, and the numbers that its handout quotes."""

import numpy as np
import pytest
from course_modules import ROOT, load
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, optimize, stats
from sklearn import datasets, linear_model, metrics, model_selection, pipeline, preprocessing

DIABETES = ROOT / "assignments/04-regularization/data/diabetes.csv"


scaling, penalised, tuning = load("04-regularization", "scaling penalised tuning")


@pytest.fixture
def rng():
    return np.random.default_rng(4)


@pytest.fixture
def problem(rng):
    X = rng.normal(size=(24, 5)) + 0.4
    return X, X @ [2, 0, -1.5, 0, 0.7] + 3 + rng.normal(size=24) / 2


def their_net(n, l1, l2):
    """By the handout's conversion of the penalties."""
    return linear_model.ElasticNet(alpha=(l1 + 2 * l2) / (2 * n), l1_ratio=l1 / (l1 + 2 * l2), tol=1e-12)


def their_pipeline(method, lam, n):
    model = linear_model.Ridge(alpha=lam) if method == "ridge" else linear_model.Lasso(alpha=lam / (2 * n), tol=1e-12)
    return pipeline.make_pipeline(preprocessing.StandardScaler(), model)


def joined(model):
    return np.append(*model)


def test_standardising(problem, rng):
    X, new = np.column_stack([problem[0] * [1, 100, 0.01, 5, 1], np.full(24, 0.1)]), rng.normal(size=(3, 6))
    theirs, (mean, scale) = preprocessing.StandardScaler().fit(X), scaling.column_statistics(X)
    assert_allclose([mean, scale], [theirs.mean_, theirs.scale_])
    assert_allclose(scaling.standardise(new, mean, scale), theirs.transform(new))
    weights = rng.normal(size=6)
    bias, raw = scaling.original_units(2.0, weights, mean, scale)
    assert_allclose(bias + new @ raw, 2 + theirs.transform(new) @ weights)


@pytest.mark.parametrize("rows", [24, 3])
def test_ridge(problem, rows):
    X, y = preprocessing.add_dummy_feature(problem[0][:rows]), problem[1][:rows]
    want = linear_model.Ridge(alpha=3, fit_intercept=False, solver="svd").fit(X, y).coef_
    assert_allclose(penalised.ridge(X, y, 3), want)
    rate = penalised.safe_rate(X, 3)
    assert_allclose(rate, 0.5 / (linalg.svdvals(X)[0] ** 2 + 3))
    assert_allclose(penalised.ridge_descent(X, y, 3, np.zeros(6), rate, 500), want)
    free = linear_model.Ridge(alpha=3).fit(X[:, 1:], y)
    assert_allclose(joined(penalised.centred_ridge(X[:, 1:], y, 3)), np.append(free.intercept_, free.coef_))


def test_losses_and_slopes(problem, rng):
    (X, y), point = problem, rng.normal(size=6)
    bias, w = point[0], point[1:]

    def loss(bias, w, l1, l2):
        return len(y) * metrics.mean_squared_error(y, bias + X @ w) + l1 * linalg.norm(w, 1) + l2 * linalg.norm(w) ** 2

    assert_allclose(penalised.ridge_loss(X, y, w, 3), loss(0, w, 0, 3))
    assert_allclose(penalised.lasso_loss(X, y, bias, w, 3), loss(bias, w, 3, 0))
    assert_allclose(penalised.elastic_net_loss(X, y, bias, w, 3, 7), loss(bias, w, 3, 7))
    slopes = optimize.approx_fprime(w, lambda w: loss(0, w, 0, 3))
    assert_allclose(penalised.ridge_gradient(X, y, w, 3), slopes, atol=1e-4)
    slopes = optimize.approx_fprime(point, lambda point: loss(point[0], point[1:], 3, 0))
    assert_allclose(joined(penalised.lasso_subgradient(X, y, bias, w, 3)), slopes, atol=1e-4)


def test_lasso_descent(problem):
    theirs = linear_model.Lasso(alpha=10 / 48, tol=1e-12).fit(*problem)
    ours = penalised.lasso_descent(*problem, 10, 0.0, np.zeros(5), 1 / (150 + 5 * np.arange(4000)))
    assert_allclose(joined(ours), np.append(theirs.intercept_, theirs.coef_), atol=2e-3)


@pytest.mark.parametrize("v", [-3, -0.4, 0.9, 2])
def test_soft_threshold(v):
    best = optimize.minimize_scalar(lambda u: (u - v) ** 2 / 2 + 1.2 * abs(u), bounds=(-5, 5)).x
    assert_allclose(penalised.soft_threshold(v, 1.2), best, atol=1e-4)


@pytest.mark.parametrize(("l1", "l2"), [(10, 0), (15, 6), (60, 40)])
def test_elastic_net(problem, l1, l2):
    theirs = their_net(24, l1, l2).fit(*problem)
    assert 0 < np.count_nonzero(theirs.coef_) < 5
    # With no absolute tolerance, their zeros must be ours exactly.
    want = np.append(theirs.intercept_, theirs.coef_)
    assert_allclose(joined(penalised.elastic_net(*problem, l1, l2, 500)), want)
    assert_allclose(joined(penalised.coordinate_descent(*problem, l1, l2, np.ones(5), 100)), want)


def test_coordinate_update(problem, rng):
    w = rng.normal(size=5)
    for j, unit in enumerate(np.eye(5)):
        best = optimize.minimize_scalar(
            lambda u, unit=unit: penalised.elastic_net_loss(*problem, 2, w * (1 - unit) + u * unit, 30, 5),
            bounds=(-9, 9),
        ).x
        assert_allclose(penalised.coordinate_update(*problem, 2, w, j, 30, 5), best, atol=1e-4)


def test_largest_penalty(problem):
    assert_allclose(penalised.largest_penalty(*problem), 48 * linear_model.LassoLars().fit(*problem).alphas_[0])


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_validation_errors(problem, rng, method):
    X, y = problem[0] * [1, 100, 0.01, 5, 1], problem[1]
    lams, folds = np.array([20, 2.0]), np.split(rng.permutation(24), 3)
    splits = [(np.delete(np.arange(24), fold), fold) for fold in folds]
    want = [
        -model_selection.cross_val_score(
            their_pipeline(method, lam, 16), X, y, cv=splits, scoring="neg_mean_squared_error"
        )
        for lam in lams
    ]
    assert_allclose(tuning.validation_errors(X, y, method, lams, folds), want, rtol=1e-6)


def test_choose_penalty():
    lams, errors = np.array([0.1, 1, 10, 100]), np.array([[11, 13, 15], [8, 10, 12], [10, 11, 12], [9, 12, 15]])
    assert round(stats.sem(errors[1]), 2) == 1.15
    just_enough = 1 / stats.sem(errors[1])
    cautions = 0, 0.999 * just_enough, 1.001 * just_enough, 1
    assert [tuning.choose_penalty(lams, errors, caution) for caution in cautions] == [1, 1, 10, 10]


def test_diabetes_errors():
    X, y = tuning.load_diabetes(DIABETES)
    original = datasets.load_diabetes(scaled=False)
    assert_allclose(X, original.data, rtol=1e-15)
    assert_array_equal(y, original.target)
    assert original.feature_names == tuning.MEASUREMENTS

    lams, folds = np.array([0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]), np.split(np.arange(40), 5)
    errors = tuning.validation_errors(X[:40], y[:40], "ridge", lams, folds)
    assert [tuning.choose_penalty(lams, errors, caution) for caution in (0, 1)] == [10, 100]
    want = {
        name: metrics.mean_squared_error(y[40:], their_pipeline("ridge", lam, 40).fit(X[:40], y[:40]).predict(X[40:]))
        for name, lam in {"unpenalised": 0, "best": 10, "cautious": 100}.items()
    }
    assert tuning.diabetes_test_errors(X[:40], y[:40], X[40:], y[40:], lams, folds) == pytest.approx(want)
    assert [round(error) for error in want.values()] == [4246, 3300, 3836]
    assert round(np.mean((y[40:] - y[:40].mean()) ** 2)) == 5978


def test_diabetes_shortlist():
    X, y = tuning.load_diabetes(DIABETES)
    largest = 2 * 442 * linear_model.LassoLars().fit(preprocessing.scale(X), y).alphas_[0]
    for fraction in (0.1, 0.5):
        scaler, lasso = their_pipeline("lasso", fraction * largest, 442).fit(X, y)
        weights = zip(tuning.MEASUREMENTS, lasso.coef_ / scaler.scale_, strict=True)
        want = {name: weight for name, weight in weights if weight}
        assert tuning.diabetes_shortlist(X, y, fraction) == pytest.approx(want)
    assert want == pytest.approx({"bmi": 3.74, "s5": 26.1}, rel=2e-3)


def test_weak_penalty_needs_more_steps():
    X, y = (array[:40] for array in tuning.load_diabetes(DIABETES))
    largest = penalised.largest_penalty(preprocessing.scale(X), y)
    lasso = their_pipeline("lasso", 0.01 * largest, 40).set_params(lasso__max_iter=10_000).fit(X, y)[-1]
    want = {name for name, weight in zip(tuning.MEASUREMENTS, lasso.coef_, strict=True) if weight}
    assert tuning.diabetes_shortlist(X, y, 0.01, 3000).keys() == want
    assert tuning.diabetes_shortlist(X, y, 0.01).keys() - want == {"s2"}


def test_worked_example():
    X, y = np.array([[1.0, 10], [1, 30], [5, 10], [5, 30]]), np.array([3.0, 3, 6, 8])
    statistics = scaling.column_statistics(X)
    Z = scaling.standardise(X, *statistics)
    assert_allclose(statistics, [[3, 20], [2, 10]])
    assert_allclose(Z, [[-1, -1], [-1, 1], [1, -1], [1, 1]])
    assert_allclose(scaling.standardise(np.array([[7, 15]]), *statistics), [[2, -0.5]])
    assert 1e-18 < np.std([0.1, 0.1, 0.1]) < 1e-16
    assert_allclose(joined(penalised.centred_ridge(Z, y, 0)), [5, 2, 0.5])
    assert_allclose(joined(scaling.original_units(5, np.array([2, 0.5]), *statistics)), [1, 1, 0.05])

    assert_allclose(penalised.ridge(Z, y, 4), [1, 0.25])
    assert_allclose([penalised.ridge_loss(Z, y, np.array([1, 0.25]), lam) for lam in (0, 4)], [105.25, 109.5])
    assert_allclose(penalised.ridge(preprocessing.add_dummy_feature(Z), y, 4), [2.5, 1, 0.25])
    assert_allclose(joined(penalised.centred_ridge(Z, y, 4)), [5, 1, 0.25])
    assert_allclose(joined(penalised.centred_ridge(X, y, 4)), [1.61, 0.8, 0.0495], rtol=1e-3)
    assert_allclose(penalised.ridge_gradient(Z, y, np.array([2, 1]), 4), [16, 12])
    assert_allclose(penalised.safe_rate(Z, 4), 1 / 16)
    assert_allclose(penalised.ridge_descent(Z, y, 4, np.array([2, 1]), 1 / 16, 1), [1, 0.25])

    point = 4.0, np.array([2.0, 0.0])
    assert_allclose(penalised.lasso_loss(Z, y, *point, 8), 22)
    assert_allclose(joined(penalised.lasso_subgradient(Z, y, *point, 8)), [-8, 8, -4])
    assert_allclose(joined(penalised.lasso_descent(Z, y, 8, *point, [0.1])), [4.8, 1.2, 0.4])
    assert_allclose(penalised.lasso_descent(Z, y, 8, *point, [0.1, 0.1])[1][1], -0.32)
    rate = penalised.safe_rate(preprocessing.add_dummy_feature(Z), 0)
    assert_allclose(rate, 1 / 8)
    assert_allclose(joined(penalised.lasso_descent(Z, y, 8, *point, rate / np.arange(1, 301))), [5, 1, 0], atol=0.01)
    assert_allclose(joined(penalised.elastic_net(Z, y, 8, 0, 50)), [5, 1, 0])

    assert_allclose(penalised.elastic_net_loss(Z, y, *point, 8, 4), 38)
    assert_allclose(joined(penalised.proximal_step(Z, y, *point, 0, 4, 0.05)), [4.4, 1.2, 0.2])
    assert_allclose(joined(penalised.proximal_step(Z, y, *point, 8, 4, 0.05)), [4.4, 0.8, 0])
    assert_allclose(joined(penalised.elastic_net(Z, y, 8, 4, 50)), [5, 0.5, 0])
    assert_allclose(penalised.largest_penalty(Z, y), 16)
    assert_allclose(joined(tuning.fit_model(X, y, "ridge", 4)), [3, 0.5, 0.025])
    assert_allclose(joined(tuning.fit_model(X, y, "lasso", 8)), [3.5, 0.5, 0])
    assert_allclose([penalised.coordinate_update(Z, y, *point, j, 8, 4) for j in (0, 1)], [0.5, 0])
