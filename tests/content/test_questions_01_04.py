"""The keys of the calculations on assignments 01 to 04, against scikit-learn, SciPy and the definitions."""

import numpy as np
import pytest
from bank_variants import SHARING_VARIANTS, assert_keys_agree, by_question
from scipy import optimize, spatial, special, stats
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.naive_bayes import BernoulliNB
from sklearn.preprocessing import StandardScaler

pytestmark = SHARING_VARIANTS


def slopes(function, at):
    """Central differences, which also give |w| a slope of 0 at 0."""
    return np.array([(function(at + step) - function(at - step)) / 2e-5 for step in 1e-5 * np.eye(len(at))])


def least_squares(x, y, slope, threshold, corner):
    line = stats.linregress(x, y)
    columns = [slope * x + 1, x**2, abs(x - corner), 1.0 * (x >= threshold)]
    singular = [at for at, new in enumerate(columns) if np.allclose(np.polyval(np.polyfit(x, new, 1), x), new)]
    return [[4, sum(x)], [sum(x), x @ x]], [line.intercept, line.slope], singular


def descent_step(x, y, w, first, half_life, taken):
    def loss(w):
        return sum((w[0] + w[1] * x - y) ** 2)

    moved = w - first * half_life / (half_life + taken) * slopes(loss, w)
    return loss(w), slopes(loss, w), moved, loss(moved)


def leave_one_out(x, y):
    line, constant = (
        [model.fit(np.delete(x, at)[:, None], np.delete(y, at)).predict([[x[at]]])[0] for at in range(3)]
        for model in (LinearRegression(), DummyRegressor())
    )
    errors = [metrics.mean_squared_error(y, each) for each in (line, constant)]
    return line, *errors, [np.argmin(errors)]


def threshold_features(x, y, thresholds, extra):
    def fit(cuts):
        model = LinearRegression().fit(x[:, None] >= cuts, y)
        return model, sum((model.predict(x[:, None] >= cuts) - y) ** 2)

    model, error = fit(thresholds)
    levels = model.predict(np.array([[0], [thresholds[0] + 0.5], [10]]) >= thresholds)
    return levels, [model.intercept_, *model.coef_], error, fit([*thresholds, extra])[1]


def logistic_step(X, y, w, b, rate):
    def loss(v):
        return -stats.bernoulli.logpmf(y, special.expit(X @ v[:2] + v[2])).sum()

    start = np.append(w, b)
    return special.expit(X @ w + b), loss(start), slopes(loss, start), start - rate * slopes(loss, start)


def bernoulli_bayes(sizes, counts, message, **_):
    X = [[at < count for count in counts[k]] for k in (0, 1) for at in range(sizes[k])]
    model = BernoulliNB(alpha=1).fit(X, np.repeat([0, 1], sizes))
    likelihoods = np.exp(model.predict_joint_log_proba([message])[0] - model.class_log_prior_)
    return np.exp(model.feature_log_prob_), likelihoods, model.predict_proba([message])[0, 1]


def lda_boundary(x, y, query):
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(x[:, None], y)
    variance = model.covariance_[0, 0] * 7 / 5  # scikit-learn divides by n.
    at_0, at_1, at_query = (
        np.diff(stats.norm.logpdf(point, model.means_[:, 0], variance**0.5) + np.log(model.priors_))[0]
        for point in (0, 1, query)
    )
    return variance, at_1 - at_0, at_0, special.expit(at_query)


def qda_odds(x, means, covariances):
    def odds(matrices):
        return np.diff([stats.multivariate_normal.logpdf(x, means[k], matrices[k]) for k in (0, 1)])

    distances = [spatial.distance.mahalanobis(x, means[k], np.linalg.inv(covariances[k])) ** 2 for k in (0, 1)]
    return distances, odds(covariances), odds(covariances * np.eye(2))


def screening_test(total, positives, flagged, alarms, percent, **_):
    rows = np.arange(total)
    y, predicted = rows < positives, (positives + alarms - flagged <= rows) & (rows < positives + alarms)
    precision, recall, f1, sizes = metrics.precision_recall_fscore_support(y, predicted)
    weights = (np.array([100 - percent, percent]) / sizes)[y.astype(int)]
    elsewhere = metrics.precision_score(y, predicted, sample_weight=weights)
    return metrics.confusion_matrix(y, predicted), [precision[1], recall[1], recall[0]], f1[1], elsewhere


def roc_curve(scores, y, threshold, fp_cost, fn_cost):
    point = [np.mean(scores[y == k] >= threshold) for k in (0, 1)]
    costs = [fp_cost * sum(scores[y == 0] >= t) + fn_cost * sum(scores[y == 1] < t) for t in [*scores, 2]]
    return point, metrics.roc_auc_score(y, scores), min(costs)


def error_measures(y, predictions, adjusted, squared):
    absolute = [metrics.mean_absolute_error(y, row) for row in predictions]
    root = [metrics.mean_squared_error(y, row) ** 0.5 for row in predictions]
    shifted = optimize.minimize_scalar(lambda c: np.mean((predictions[adjusted] + c - y) ** 2)).fun
    return absolute, root, shifted, [np.argmin(root if squared else absolute)]


def bias_variance(targets, predictions):
    bias = metrics.mean_squared_error(targets, predictions.mean(axis=0))
    single = np.mean([metrics.mean_squared_error(targets, row) for row in predictions])
    return bias, stats.moment(predictions, 2).mean(), single, single - bias


def standardising(X, tests, bias, weights):
    scaler = StandardScaler().fit(X)
    origin, *units = bias + scaler.transform([[0, 0], [1, 0], [0, 1]]) @ weights
    return scaler.scale_, bias + scaler.transform(tests) @ weights, [origin, *(units - origin)]


def ridge(X, y, lam, start):
    def gradient(at):
        return slopes(lambda w: sum((X @ w - y) ** 2) + lam * w @ w, at)

    half_hessian = [(gradient(unit) - gradient(0 * unit)) / 2 for unit in np.eye(2)]
    return half_hessian, Ridge(lam, fit_intercept=False).fit(X, y).coef_, gradient(start)


def lasso(X, y, bias, weights, lam, j):
    def loss(v):
        return sum((v[0] + X @ v[1:] - y) ** 2) + lam * sum(abs(v[1:]))

    start = np.append(bias, weights)
    best = optimize.minimize_scalar(lambda value: loss(np.where(np.arange(3) == j + 1, value, start))).x
    return loss(start), slopes(loss, start), best


def choosing_penalty(lams, errors):
    means = errors.sum(axis=1) / 4
    spread = stats.sem(errors[means.argmin()])
    return means, spread, [np.argmax(lams * (means <= min(means) + spread))]


ORACLES = by_question(
    {
        "01-regression": [least_squares, descent_step, leave_one_out, threshold_features],
        "02-classifiers": [logistic_step, bernoulli_bayes, lda_boundary, qda_odds],
        "03-evaluation": [screening_test, roc_curve, error_measures, bias_variance],
        "04-regularization": [standardising, ridge, lasso, choosing_penalty],
    }
)


@pytest.mark.parametrize("id", ORACLES)
def test_keys_agree_with_an_oracle(id):
    assert_keys_agree(id, lambda g: ORACLES[id](**vars(g)))
