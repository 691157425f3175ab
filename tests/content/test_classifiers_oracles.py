"""The references of 02-classifiers against scikit-learn and SciPy, and the numbers that its handout quotes."""

import numpy as np
import pytest
from course_modules import ROOT, load
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats
from sklearn import covariance, datasets, discriminant_analysis, linear_model, metrics, naive_bayes

TUMOURS = ROOT / "assignments/02-classifiers/data/tumours.csv"
EXAMPLE = np.array([[0.0], [1.0], [2.0], [2.0], [6.0]]), np.array([0, 0, 0, 1, 1])


logistic, generative, tumours = load("02-classifiers", "logistic generative tumours")


@pytest.fixture
def rng():
    return np.random.default_rng(2)


def classes(rng, *sizes):
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return rng.normal(size=(len(y), 3)) @ (np.eye(3) + 0.3) * (1 + y[:, None] / 2) + y[:, None] + 1, y


def assert_quoted(got, quoted, decimals=3):
    assert_allclose(got, quoted, rtol=0, atol=0.5 * 10.0**-decimals)


class Unbiased(covariance.EmpiricalCovariance):
    """scikit-learn's estimate, with its divisor changed to ours."""

    def fit(self, X, y=None):
        super().fit(X)
        self.covariance_ *= len(X) / (len(X) - 1)
        return self


class Pooled(covariance.EmpiricalCovariance):
    """LDA averages the classes' estimates by their priors, which divides by n. A factor of n / (n - K) gives ours."""

    def __init__(self, factor):
        super().__init__()
        self.factor = factor

    def fit(self, X, y=None):
        super().fit(X)
        self.covariance_ *= self.factor
        return self


def their_lda(X, y):
    estimator = Pooled(len(y) / (len(y) - len(set(y))))
    return discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr", covariance_estimator=estimator).fit(X, y)


def their_qda(X, y):
    pytest.importorskip("sklearn", "1.8")  # For its own estimator. There is no such release for Python 3.10.
    model = discriminant_analysis.QuadraticDiscriminantAnalysis
    return model(solver="eigen", covariance_estimator=Unbiased(), store_covariance=True).fit(X, y)


def their_naive_bayes(X, y, smoothing):
    model = naive_bayes.GaussianNB(var_smoothing=0).fit(X, y)
    model.var_ = model.var_ * (model.class_count_ / (model.class_count_ - 1))[:, None] + smoothing
    return model


def test_sigmoid_and_log_odds(rng):
    z, p = np.append(rng.normal(size=9) * 5, [0, 40, -40, 700, -700, 1e30, -1e30]), rng.uniform(size=9)
    with np.errstate(over="raise"):
        assert_allclose(logistic.sigmoid(z), special.expit(z))
    assert_allclose(logistic.log_odds(p), special.logit(p))


def test_cross_entropy(rng):
    z, y = rng.normal(size=12) * 3, np.arange(12) % 2
    assert_allclose(logistic.cross_entropy(z, y), metrics.log_loss(y, special.expit(z), normalize=False))
    assert_allclose(logistic.cross_entropy(1000 * z, y), -special.log_expit(1000 * z * (2 * y - 1)).sum())


@pytest.mark.parametrize("penalty", [0, 2.5])
def test_loss_and_gradient(rng, penalty):
    (X, y), point = classes(rng, 14, 6), rng.normal(size=4) / 3

    def loss(point):
        p = special.expit(X @ point[:3] + point[3])
        return metrics.log_loss(y, p, normalize=False) + penalty * point[:3] @ point[:3]

    arguments = X, y, point[:3], point[3], penalty
    assert_allclose(logistic.logistic_loss(*arguments), loss(point))
    assert_allclose(np.append(*logistic.logistic_gradient(*arguments)), optimize.approx_fprime(point, loss), rtol=1e-5)


def test_logistic_regression(rng):
    (X, y), new = classes(rng, 20, 9), rng.normal(size=(30, 3)) * 2 + 2
    ours = logistic.LogisticRegression(1.5, 0.02, 2500).fit(X, y)
    theirs = linear_model.LogisticRegression(C=1 / (2 * 1.5), solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose(ours.weights, theirs.coef_[0], atol=1e-7)
    assert_allclose(ours.bias, theirs.intercept_[0], atol=1e-7)
    assert_allclose(ours.predict_proba(new), theirs.predict_proba(new)[:, 1], atol=1e-7)
    assert_array_equal(ours.predict(new), theirs.predict(new))


def test_descent_path(rng):
    """On one example SGD is gradient descent."""
    X, y = rng.normal(size=(1, 3)), np.array([1])
    theirs = linear_model.SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=0.3)
    for _ in range(4):
        theirs.partial_fit(X, y, classes=[0, 1])
    assert_allclose(np.append(*logistic.fit_logistic(X, y, 0, 0.3, 4)), np.append(theirs.coef_, theirs.intercept_))


def test_log_posteriors(rng):
    scores, priors = rng.normal(size=(4, 3)) * [[1], [1000], [1], [1]] + [[0], [0], [-2000], [900]], [0.2, 0.7, 0.1]
    want = special.log_softmax(scores + np.log(priors), axis=1)
    assert_allclose(generative.log_posteriors(scores, np.array(priors)), want, atol=1e-12)


@pytest.mark.parametrize("d", [4, 3000])
def test_bernoulli_naive_bayes(rng, d):
    y, (X, new) = rng.permutation(np.repeat([0, 1, 2], [9, 2, 5])), rng.integers(0, 2, size=(2, 16, d)).astype(float)
    X[y == 0, 0] = 0
    ours, theirs = generative.BernoulliNaiveBayes().fit(X, y), naive_bayes.BernoulliNB(alpha=1).fit(X, y)
    assert ours.theta[0, 0] == (0 + 1) / (9 + 2)
    assert_allclose(np.log(ours.theta), theirs.feature_log_prob_)
    assert_allclose(ours.log_likelihoods(new) + np.log(ours.priors), theirs.predict_joint_log_proba(new))
    assert_allclose(ours.predict_log_proba(new), theirs.predict_log_proba(new), atol=1e-9)


@pytest.mark.parametrize("sizes", [(27, 5), (6, 15, 9)])
def test_gaussian_models(rng, sizes):
    (X, y), new = classes(rng, *sizes), rng.normal(size=(20, 3)) + 2
    bayes, qda, lda = their_naive_bayes(X, y, 0.3), their_qda(X, y), their_lda(X, y)
    for ours, spread, theirs, their_spread in [
        (generative.GaussianNaiveBayes(0.3), "variances", bayes, bayes.var_),
        (generative.QDA(), "covariances", qda, qda.covariance_),
        (generative.LDA(), "covariance", lda, lda.covariance_),
    ]:
        ours.fit(X, y)
        assert_allclose(ours.priors, lda.priors_)
        assert_allclose(ours.means, lda.means_)
        assert_allclose(getattr(ours, spread), their_spread)
        assert_allclose(ours.predict_log_proba(new), theirs.predict_log_proba(new), atol=1e-9)
        assert_array_equal(ours.predict(new), theirs.predict(new))


@pytest.mark.parametrize(("d", "scale"), [(1, 1), (4, 0.1), (24, 1e7)])
def test_log_densities(rng, d, scale):
    X, means, roots = scale * rng.normal(size=(5, d)), scale * rng.normal(size=(2, d)), rng.normal(size=(2, d, 2 * d))
    matrices = scale**2 * roots @ roots.transpose(0, 2, 1)
    want = [stats.multivariate_normal(*pair).logpdf(X) for pair in zip(means, matrices, strict=True)]
    assert_allclose(generative.gaussian_log_likelihoods(X, means, matrices).T, want)
    variances = matrices.diagonal(axis1=1, axis2=2)
    want = stats.norm(means, np.sqrt(variances)).logpdf(X[:, None]).sum(axis=2)
    assert_allclose(generative.diagonal_log_likelihoods(X, means, variances), want)


def test_two_class_lda(rng):
    X, y = classes(rng, 18, 4)
    ours, theirs = generative.LDA().fit(X, y), their_lda(X, y)
    assert_allclose(ours.covariance, (17 * np.cov(X[y == 0].T) + 3 * np.cov(X[y == 1].T)) / (18 + 4 - 2))
    boundary = generative.lda_boundary(ours.priors, ours.means, ours.covariance)
    assert_allclose(np.append(*boundary), np.append(theirs.coef_, theirs.intercept_))


def test_tumour_data():
    (X, y), original = tumours.load_tumours(TUMOURS), datasets.load_breast_cancer()
    assert_array_equal(X, original.data[:, [0, 1, 4, 5, 6, 7, 8, 9]])
    assert_array_equal(y, original.target_names[original.target] == "malignant")
    assert_array_equal([np.bincount(y), np.bincount(y[1::2])], [[357, 212], [174, 110]])
    assert_quoted(np.corrcoef(original.data[:, [0, 2, 3]].T)[0, 1:], [0.998, 0.987])


@pytest.mark.parametrize(
    ("name", "mean", "errors"),
    [
        ("logistic", 0.360, [19, 3, 0]),
        ("naive_bayes", 0.351, [14, 5, 7]),
        ("lda", 0.319, [25, 2, 1]),
        ("qda", 0.387, [14, 13, 3]),
    ],
)
def test_tumour_models(name, mean, errors):
    X, y = tumours.load_tumours(TUMOURS)
    train, test = stats.zscore(X[::2], ddof=1), stats.zmap(X[1::2], X[::2], ddof=1)
    assert_allclose(tumours.standardise(X[1::2], X[::2]), test)
    theirs = {
        # Descent stops short of the optimum, so scikit-learn's solvers do not apply.
        "logistic": logistic.LogisticRegression(1, 1 / len(train), 100).fit(train, y[::2]).predict_proba(test),
        "naive_bayes": their_naive_bayes(train, y[::2], 0.01).predict_proba(test)[:, 1],
        "lda": their_lda(train, y[::2]).predict_proba(test)[:, 1],
        "qda": their_qda(train, y[::2]).predict_proba(test)[:, 1],
    }
    p, malignant = tumours.malignancy_probabilities(name, X[::2], y[::2], X[1::2]), y[1::2] == 1
    assert_allclose(p, theirs[name])
    assert_quoted(p.mean(), mean)
    assert [sum(p[malignant] < 0.5), sum(p[~malignant] > 0.5), sum(abs(p - malignant) > 0.99)] == errors


def test_worked_logistic_example():
    assert_quoted(logistic.sigmoid(np.array([2.0])), 0.881)
    assert_quoted([logistic.cross_entropy(np.array([2.0]), np.array([label])) for label in (1, 0)], [0.127, 2.127])
    assert_allclose(np.append(*logistic.logistic_gradient(*EXAMPLE, np.zeros(1), 0, 1)), [-2.5, 0.5])
    for steps, row in [(0, [0, 0, 3.466]), (1, [0.25, -0.05, 3.176]), (500, [0.574, -1.679, 2.401])]:
        w, b = logistic.fit_logistic(*EXAMPLE, 1, 0.1, steps)
        assert_quoted([*w, b, logistic.logistic_loss(*EXAMPLE, w, b, 1)], row)


def test_worked_email_example():
    emails, new = np.array([[0.0, 1], [0, 1], [0, 0], [1, 0], [1, 1]]), np.array([[1.0, 0]])
    model = generative.BernoulliNaiveBayes().fit(emails, EXAMPLE[1])
    assert_allclose(model.priors, [0.6, 0.4])
    assert_allclose(model.theta, [[1 / 5, 3 / 5], [3 / 4, 2 / 4]])
    assert_allclose(np.exp(model.log_likelihoods(new)), [[0.08, 0.375]])
    assert_quoted(model.predict_log_proba(new), [[-1.417, -0.278]])
    assert_quoted(np.exp(model.predict_log_proba(new)), [[0.242, 0.758]])


def test_worked_gaussian_examples():
    bayes, new = generative.GaussianNaiveBayes(0).fit(*EXAMPLE), np.array([[3.0], [-3.0]])
    assert_allclose([bayes.means, bayes.variances], [[[1], [4]], [[1], [8]]])
    assert_quoted(bayes.log_likelihoods(new)[0], [-2.919, -2.021])
    assert_quoted(np.exp(bayes.predict_log_proba(new))[:, 1], [0.621, 0.970])

    tilted = generative.QDA().fit(np.array([[0.0, 0], [1, 2], [2, 1]]), np.zeros(3, dtype=int))
    assert_allclose(tilted.covariances, [[[1, 0.5], [0.5, 1]]])
    peak, *others = tilted.log_likelihoods(np.array([[1.0, 1], [2, 2], [2, 0]]))[:, 0]
    assert_quoted(others, [-2.361, -3.694])
    assert_allclose(2 * (peak - others), [4 / 3, 4])

    lda = generative.LDA().fit(*EXAMPLE)
    (w,), b = generative.lda_boundary(lda.priors, lda.means, lda.covariance)
    assert_quoted([w, b], [0.9, -2.655])
    assert_quoted([lda.covariance.item(), EXAMPLE[0].var(ddof=1), -b / w], [3.33, 5.2, 2.95], decimals=2)


def test_worked_stability_examples():
    with np.errstate(over="ignore"):
        assert (np.exp(710), np.exp(-746), logistic.sigmoid(37)) == (np.inf, 0, 1)
    assert_quoted(generative.log_posteriors(np.array([[-1000.0, -1001]]), np.array([0.5, 0.5])), [[-0.313, -1.313]])
