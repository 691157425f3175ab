"""The references of 01-regression against scikit-learn and SciPy, and the numbers that its handout quotes."""

import numpy as np
import pytest
from course_modules import ROOT, load
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, optimize
from sklearn import datasets, linear_model, metrics, model_selection, pipeline, preprocessing

DIABETES = ROOT / "assignments/01-regression/data/diabetes.csv"


linear, selection = load("01-regression", "linear selection")


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def problem(rng):
    X = rng.normal(size=(23, 4)) + 0.5
    return X, X @ rng.normal(size=4) + 3 + rng.normal(size=23)


def held_out_error(model, X, y, folds):
    labels = np.empty(len(y), dtype=int)
    for label, fold in enumerate(folds):
        labels[fold] = label
    predictions = model_selection.cross_val_predict(model, X, y, cv=model_selection.PredefinedSplit(labels))
    return metrics.mean_squared_error(y, predictions)


def test_features(problem):
    X, _ = problem
    x, thresholds = X[:, 0], np.array([1.0, -0.5, X[3, 0]])
    assert_array_equal(linear.add_intercept(X), preprocessing.add_dummy_feature(X))
    powers = preprocessing.PolynomialFeatures(5, include_bias=False).fit_transform(x[:, None])
    assert_allclose(linear.polynomial_features(x, 5), powers)
    # binarize is strict, so "at least t" is "not -x > -t".
    steps = [1 - preprocessing.binarize(-x[:, None], threshold=-t) for t in thresholds]
    assert_array_equal(linear.threshold_features(x, thresholds), np.hstack(steps))


def test_loss_and_gradient(problem, rng):
    (X, y), w = problem, rng.normal(size=4)

    def loss(w):
        return len(y) * metrics.mean_squared_error(y, X @ w)

    assert_allclose(linear.squared_error(X, y, w), loss(w))
    assert_allclose(linear.squared_error_gradient(X, y, w), optimize.approx_fprime(w, loss), rtol=1e-5)


def test_least_squares(problem):
    assert_allclose(linear.least_squares(*problem), linalg.lstsq(*problem)[0])


@pytest.mark.parametrize(("n", "d", "rank"), [(20, 5, 5), (20, 5, 3), (4, 9, 4), (4, 9, 2), (1, 3, 1)])
def test_min_norm(rng, n, d, rank):
    X, y = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d)), rng.normal(size=n)
    # gelsy works by orthogonal factorisation, so it shares no method with the reference.
    assert_allclose(linear.min_norm_least_squares(X, y), linalg.lstsq(X, y, cond=1e-6, lapack_driver="gelsy")[0])


def test_cutoff(problem):
    X, y = problem[0] * [100, 50, 2, 1], problem[1]
    inverse, rank = linalg.pinv(X, rtol=0.1, return_rank=True)
    assert rank == 2
    assert_allclose(linear.min_norm_least_squares(X, y, 0.1), inverse @ y)


def test_model(problem, rng):
    ours, theirs = linear.LinearRegression().fit(*problem), linear_model.LinearRegression().fit(*problem)
    new = rng.normal(size=(5, 4))
    assert_allclose(ours.bias, theirs.intercept_)
    assert_allclose(ours.weights, theirs.coef_)
    assert_allclose(ours.predict(new), theirs.predict(new))


def test_fixed_step_size(problem):
    X, _ = problem
    assert_allclose(linear.fixed_step_size(X), 0.5 / linalg.svdvals(X)[0] ** 2)


@pytest.mark.parametrize("shrinking", [False, True])
def test_descent_converges(problem, shrinking):
    X, y = problem
    size = linear.fixed_step_size(X)
    schedule = (lambda k: linear.robbins_monro_step_size(k, size, 200)) if shrinking else (lambda k: size)
    w = linear.gradient_descent(lambda w: linear.squared_error_gradient(X, y, w), np.zeros(4), schedule, 1e-9, 5000)
    assert_allclose(w, linalg.lstsq(X, y)[0])


def test_descent_path(problem):
    """On one example SGD is gradient descent. Its loss is halved, and eta0 / t is our schedule with half-life 1."""
    X, y = problem[0][:1], problem[1][:1]
    theirs = linear_model.SGDRegressor(
        penalty=None, fit_intercept=False, learning_rate="invscaling", eta0=0.1, power_t=1, max_iter=6, tol=None
    ).fit(X, y)
    ours = linear.gradient_descent(
        lambda w: linear.squared_error_gradient(X, y, w),
        np.zeros(4),
        lambda k: linear.robbins_monro_step_size(k, 0.05, 1),
        0,
        6,
    )
    assert_allclose(ours, theirs.coef_)


@pytest.mark.parametrize(("n", "k"), [(12, 4), (11, 4), (5, 5), (7, 2)])
def test_k_fold(n, k):
    folds, theirs = selection.k_fold(n, k), [fold for _, fold in model_selection.KFold(k).split(np.arange(n))]
    assert sorted(map(len, folds)) == sorted(map(len, theirs))
    assert_array_equal(np.sort(np.concatenate(folds)), np.arange(n))


def test_cross_validation(problem, rng):
    folds = np.split(rng.permutation(23), [2, 11, 15])
    want = held_out_error(linear_model.LinearRegression(), *problem, folds)
    assert_allclose(selection.cross_validate(linear.LinearRegression, *problem, folds), want)


def test_leave_one_out(problem):
    scores = model_selection.cross_val_score(
        linear_model.LinearRegression(), *problem, cv=model_selection.LeaveOneOut(), scoring="neg_mean_squared_error"
    )
    assert_allclose(selection.leave_one_out(linear.LinearRegression, *problem), -scores.mean())


def test_degree_errors_and_choice(rng):
    x = rng.uniform(-1, 1, size=40)
    y, degrees, folds = np.sin(3 * x) + 0.2 * rng.normal(size=40), [6, 1, 3, 2], np.split(np.arange(40), 4)
    model = pipeline.make_pipeline(
        preprocessing.PolynomialFeatures(include_bias=False), linear_model.LinearRegression()
    )
    grid = {"polynomialfeatures__degree": degrees}
    search = model_selection.GridSearchCV(model, grid, cv=4, scoring="neg_mean_squared_error").fit(x[:, None], y)
    fits = [model.set_params(polynomialfeatures__degree=p).fit(x[:, None], y).predict(x[:, None]) for p in degrees]

    training, validation = selection.degree_errors(linear.LinearRegression, x, y, degrees, folds)
    assert_allclose(training, [metrics.mean_squared_error(y, fit) for fit in fits])
    assert_allclose(validation, -search.cv_results_["mean_test_score"])
    assert selection.choose_degree(degrees, validation, 0) == degrees[search.best_index_]


def test_diabetes():
    X, y = selection.load_diabetes(DIABETES)
    original = datasets.load_diabetes(scaled=False)
    assert_allclose(X, original.data, rtol=1e-15)
    assert_array_equal(y, original.target)

    folds, bmi = np.array_split(np.arange(442), 5), X[:, [original.feature_names.index("bmi")]]
    features = {
        "bmi": bmi,
        "bmi_steps": np.eye(3)[np.digitize(bmi[:, 0], [25, 30])][:, 1:],
        "bmi_cubic": preprocessing.PolynomialFeatures(3, include_bias=False).fit_transform(preprocessing.scale(bmi)),
        "all": X,
    }
    want = {name: held_out_error(linear_model.LinearRegression(), F, y, folds) for name, F in features.items()}
    assert selection.compare_diabetes_models(X, y, folds) == pytest.approx(want)
    assert (round(want["bmi"]), round(y.var())) == (3903, 5930)


def test_worked_example():
    x, y, zero = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 3.0, 2.0]), np.zeros(2)
    X = linear.add_intercept(x)
    assert_array_equal(linear.threshold_features(x[:, 0], np.array([1, 2])), [[0, 0], [1, 0], [1, 1]])
    assert_allclose(linear.squared_error_gradient(X, y, zero), [-12, -14])
    assert_allclose(linear.least_squares(X, y), [1.5, 0.5])
    assert_allclose(linear.min_norm_least_squares(X[:, [0, 1, 1]], y), [1.5, 0.25, 0.25])
    step = linear.gradient_descent(lambda w: linear.squared_error_gradient(X, y, w), zero, lambda k: 0.05, 0, 1)
    assert_allclose(step, [0.6, 0.7])
    assert_allclose([linear.squared_error(X, y, w) for w in (zero, step, np.array([1.5, 0.5]))], [14, 3.05, 1.5])
    assert round(linear.fixed_step_size(X), 4) == 0.0698
    assert_allclose(selection.leave_one_out(linear.LinearRegression, x, y), 6.75)
    assert [selection.choose_degree([1, 2, 3, 4], np.array([9, 2.1, 2, 2.6]), slack) for slack in (0, 0.1)] == [3, 2]
