"""The references of 03-evaluation against scikit-learn and SciPy, and the numbers that its handout quotes."""

import itertools

import numpy as np
import pytest
from course_modules import ROOT, load
from numpy.testing import assert_allclose, assert_array_equal
from scipy import integrate, stats
from sklearn import datasets, ensemble, linear_model
from sklearn import metrics as oracle

CANCER = ROOT / "assignments/03-evaluation/data/breast_cancer.csv"


metrics, ranking, resampling, drivers, diagnosis = load("03-evaluation", "metrics ranking resampling drivers diagnosis")

RATIOS = [metrics.precision, metrics.recall, metrics.specificity, metrics.false_positive_rate, metrics.f1_score]
Y = np.array([1, 1, 0, 1, 0, 0, 1, 0, 0, 0])
SCORES = np.array([0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.2, 0.2, 0.1])


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.fixture(params=[12, 1, 0, -2], ids=["no ties", "some ties", "many ties", "constant"])
def scored(request, rng):
    y = (rng.uniform(size=70) < 0.3).astype(int)
    return y, np.round(rng.normal(size=70) + y, request.param)


def test_many_classes(rng):
    y, predicted = rng.choice([0, 1, 3], size=60), rng.choice([0, 1, 4], size=60)
    matrix = metrics.confusion_matrix(y, predicted, 6)
    assert_array_equal(matrix, oracle.confusion_matrix(y, predicted, labels=range(6)))
    assert_allclose(metrics.accuracy(y, predicted), oracle.accuracy_score(y, predicted))
    assert_allclose(metrics.error_rate(y, predicted), oracle.zero_one_loss(y, predicted))
    want = oracle.f1_score(y, predicted, labels=range(6), average="macro", zero_division=0)
    assert_allclose(metrics.macro_f1(matrix), want)


@pytest.mark.parametrize("sizes", [sizes for sizes in itertools.product([0, 11], [0, 5], [0, 2], [0, 7]) if any(sizes)])
def test_ratios(sizes):
    y, predicted = np.repeat([0, 0, 1, 1], sizes), np.repeat([0, 1, 0, 1], sizes)
    counts = metrics.confusion_counts(y, predicted)
    assert counts == dict(zip(["tn", "fp", "fn", "tp"], sizes, strict=True))
    precision, recall, f1, _ = oracle.precision_recall_fscore_support(y, predicted, labels=[0, 1], zero_division=0)
    alarms = oracle.recall_score(1 - y, predicted, zero_division=0)
    assert_allclose([ratio(counts) for ratio in RATIOS], [precision[1], recall[1], recall[0], alarms, f1[1]])


@pytest.mark.parametrize("name", ["mean_squared_error", "root_mean_squared_error", "mean_absolute_error"])
def test_regression_errors(rng, name):
    y, predicted = rng.normal(size=(2, 30))
    assert_allclose(getattr(metrics, name)(y, predicted), getattr(oracle, name)(y, predicted))


def test_roc_curve(scored):
    assert_allclose(ranking.roc_curve(*scored), oracle.roc_curve(*scored, drop_intermediate=False))


def test_trapezoid_area(rng):
    x, heights = np.sort(rng.integers(-5, 9, size=12)), rng.uniform(size=12)
    assert_allclose(ranking.trapezoid_area(x, heights), integrate.trapezoid(heights, x))


def test_auc(scored):
    y, scores = scored
    assert_allclose(ranking.auc(y, scores), oracle.roc_auc_score(y, scores))
    wins = stats.mannwhitneyu(scores[y == 1], scores[y == 0]).statistic
    assert_allclose(ranking.auc(y, scores), wins / np.prod(np.bincount(y)))


def test_auc_landmarks():
    assert_allclose([ranking.auc(Y, scores) for scores in (Y + SCORES, np.ones(10), -Y - SCORES)], [1, 0.5, 0])


def cheapest(y, scores, fp_cost, fn_cost):
    fpr, tpr, thresholds = oracle.roc_curve(y, scores, drop_intermediate=False)
    fp, fn = np.round(fpr * np.sum(y == 0)), np.round((1 - tpr) * y.sum())
    best, second, *_ = sorted(zip(fp_cost * fp + fn_cost * fn, thresholds, strict=True))
    assert best[0] < second[0], "A tie would allow another answer."
    return best[::-1]


@pytest.mark.parametrize("costs", [(1, np.pi), (np.e, 1), (100, 1), (1, 100)])
def test_cheapest_threshold(scored, costs):
    assert_allclose(ranking.cheapest_threshold(*scored, *costs), cheapest(*scored, *costs))


def test_resampling(rng):
    X, y, X_test, targets = rng.normal(size=(30, 3)), rng.normal(size=30), rng.normal(size=(8, 3)), rng.normal(size=8)
    bag = ensemble.BaggingRegressor(linear_model.LinearRegression(), n_estimators=6, random_state=0).fit(X, y)
    theirs = [model.predict(X_test) for model in bag.estimators_]
    ours = resampling.resampled_predictions(
        linear_model.LinearRegression, X, y, np.array(bag.estimators_samples_), X_test
    )
    assert_allclose(ours, theirs)

    squared_bias, variance = resampling.bias_variance(ours, targets)
    assert_allclose(squared_bias, oracle.mean_squared_error(targets, bag.predict(X_test)))
    assert_allclose(variance, stats.moment(theirs, 2).mean())
    assert_allclose(squared_bias + variance, np.mean([oracle.mean_squared_error(targets, row) for row in theirs]))


def test_breast_cancer():
    X, y = diagnosis.load_breast_cancer(CANCER)
    original = datasets.load_breast_cancer()
    assert_array_equal(X, original.data[:, :10])
    assert_array_equal(y, original.target_names[original.target] == "malignant")

    split = X[::2], y[::2], X[1::2], y[1::2]
    column = np.argmax([oracle.roc_auc_score(y[::2], values) for values in X[::2].T])
    threshold, _ = cheapest(y[::2], X[::2, column], 1, 4)
    truth, scores = y[1::2], X[1::2, column]
    want = {
        "column": column,
        "threshold": threshold,
        "auc": oracle.roc_auc_score(truth, scores),
        "accuracy": oracle.accuracy_score(truth, scores >= threshold),
        "precision": oracle.precision_score(truth, scores >= threshold),
        "recall": oracle.recall_score(truth, scores >= threshold),
        "specificity": oracle.recall_score(truth, scores >= threshold, pos_label=0),
    }
    assert diagnosis.evaluate_best_measurement(*split, 1, 4) == pytest.approx(want)
    quoted = {"column": 2, "threshold": 87.5, "auc": 0.924, "recall": 0.873, "specificity": 0.759}
    assert {key: round(want[key], 3) for key in quoted} == quoted
    accuracies = [diagnosis.evaluate_best_measurement(*split, 1, price)["accuracy"] for price in (2, 4, 10)]
    assert accuracies[0] > accuracies[1] > accuracies[2]


def test_worked_counts():
    predicted = (SCORES >= 0.5).astype(int)
    assert_array_equal(metrics.confusion_matrix(Y, predicted, 2), [[4, 2], [1, 3]])
    assert_allclose([metrics.accuracy(Y, predicted), metrics.error_rate(Y, predicted)], [0.7, 0.3])
    counts = metrics.confusion_counts(Y, predicted)
    assert_allclose([ratio(counts) for ratio in RATIOS], [3 / 5, 3 / 4, 4 / 6, 2 / 6, 6 / 9])
    rare = {"tp": 9, "fn": 1, "fp": 99, "tn": 891}
    assert_allclose([ratio(rare) for ratio in RATIOS[:3]], [9 / 108, 0.9, 0.9])
    assert round(metrics.macro_f1(np.array([[5, 1, 0], [1, 2, 0], [1, 0, 0]])), 3) == 0.479


def test_worked_curve():
    fpr, tpr, thresholds = ranking.roc_curve(Y, SCORES)
    assert_allclose(thresholds, [np.inf, 0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1])
    assert_allclose([6 * fpr, 4 * tpr], [[0, 0, 0, 1, 2, 3, 3, 5, 6], [0, 1, 2, 2, 3, 3, 4, 4, 4]])
    assert_allclose(ranking.auc(Y, SCORES), 0.8125)
    assert_allclose([ranking.cheapest_threshold(Y, SCORES, 1, price) for price in (1, 5)], [(0.8, 2), (0.3, 3)])


def test_worked_regression():
    pair = np.array([1.0, 3, 2, 6]), np.array([2.0, 3, 1, 2])
    errors = metrics.mean_squared_error, metrics.root_mean_squared_error, metrics.mean_absolute_error
    assert [round(error(*pair), 3) for error in errors] == [4.5, 2.121, 1.5]

    X, y, resamples = np.zeros((3, 1)), np.array([0.0, 3, 6]), np.array([[0, 0, 1], [0, 1, 2], [1, 2, 2]])
    predictions = resampling.resampled_predictions(drivers.MeanModel, X, y, resamples, X[:2])
    assert_allclose(predictions, [[1, 1], [3, 3], [5, 5]])
    assert_allclose(resampling.bias_variance(predictions, np.array([2.0, 6])), [5, 8 / 3])
