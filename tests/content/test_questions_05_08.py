"""The keys of the questions on assignments 05 to 08, against scikit-learn, SciPy and the definitions."""

from itertools import combinations

import numpy as np
import pytest
from bank_variants import BANK, SHARING_VARIANTS, assert_keys_agree, by_question, givens, variants
from scipy import optimize, stats
from sklearn import metrics, neighbors
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import MinMaxScaler, normalize
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from grader.questions.comparing import within
from grader.questions.plain import freeze, thaw
from grader.questions.rejection import Unfit

pytestmark = SHARING_VARIANTS


def bits(labels, split):
    return metrics.mutual_info_score(labels, split) / np.log(2)


def rows_of(counts):
    """The row and the column of each example that a table counts."""
    return np.repeat(np.argwhere(counts >= 0), counts.ravel(), axis=0).T


def information_gain(g):
    branch, y = rows_of(g.counts)
    before, gain = stats.entropy(np.bincount(y), base=2), bits(y, branch)
    return [before, before - gain, gain, gain / stats.entropy(np.bincount(branch), base=2)]


def best_threshold(g):
    thresholds = np.convolve(sorted(set(g.x)), [0.5, 0.5], "valid")
    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(g.x[:, None], g.labels)
    return [thresholds, [bits(g.labels, g.x <= t) for t in thresholds], stump.predict_proba([[g.query]])[0, 1]]


def regression_split(g):
    tests = [(g.workshops, g.workshop), (g.ages <= g.threshold, g.age <= g.threshold)]
    errors = [np.mean((g.days - [g.days[x == value].mean() for value in x]) ** 2) for x, _ in tests]
    x, value = tests[np.argmin(errors)]
    return [g.days.var(), g.days.var() - errors, g.days[x == value].mean()]


def pruning(g):
    def errors(*leaves):
        groups = [[int(digit) - 1 for digit in leaf] for leaf in leaves]
        return sum(g.validation[group, g.training[group].sum(axis=0).argmin()].sum() for group in groups)

    prunings = {  # From the smallest up.
        "no test": errors("12345"),
        "P only": errors("123", "45"),
        "P and Q": errors("12", "3", "45"),
        "P and R": errors("123", "4", "5"),
        "P, Q and R": errors("12", "3", "4", "5"),
        "P, Q and S": errors("1", "2", "3", "45"),
        "all four tests": errors(*"12345"),
    }
    best = min(prunings, key=prunings.get)
    return [errors(*"12345"), [errors(leaf) for leaf in ("12345", "123", "45", "12")], best, prunings[best]]


def tf_idf(g):
    weights = TfidfTransformer().fit(g.counts).idf_ - 1  # scikit-learn adds 1.
    vector, query = normalize(np.array([g.counts[g.document], np.isin(g.words, g.query)]) * weights)
    return [weights, vector, vector @ query]


def pca(g):
    first = PCA(1).fit(g.X)
    return [np.cov(g.X.T), PCA(2).fit(g.X).explained_variance_, first.inverse_transform(first.transform([g.query]))]


def relevance(g):
    row, y = rows_of(g.counts)
    old, new = ([stats.pearsonr(x, y)[0], bits(y, x)] for x in (row - 1, g.codes[row]))
    outcomes = {(True, True): "neither", (False, True): "only the correlation", (False, False): "both"}
    return [*old, outcomes[tuple(np.isclose(old, new))]]


def selection(g):
    score = {frozenset(name.replace("none", "")): value for name, value in g.accuracies.items()}

    def climb(subset, step):
        steps = [other for other in score if len(other ^ subset) == 1 and len(other) == len(subset) + step]
        best = max([subset, *steps], key=score.get)
        return score[subset] if best == subset else climb(best, step)

    strength = dict(zip("ABCD", abs(g.correlations), strict=True))
    pair = max(combinations("ABCD", 2), key=lambda pair: sum(map(strength.get, pair)))
    fits = g.rounds * g.features - g.rounds * (g.rounds - 1) / 2
    return [score[frozenset(pair)], climb(frozenset(), 1), climb(frozenset("ABCD"), -1), fits]


def vote(g):
    models = [neighbors.KNeighborsClassifier(5, weights=kind).fit(g.X, g.labels) for kind in ("uniform", "distance")]
    return [models[0].kneighbors([g.query])[0], *(model.predict_proba([g.query]) for model in models)]


def smoothing(g):
    nearest = np.argsort(abs(g.x - g.query))[:4]
    y, weights = g.y[nearest], stats.norm.pdf(g.x[nearest], g.query, g.width)
    limit = "the mean of the four neighbours' targets" if g.widens else "the target of the nearest neighbour"
    return [[y.mean(), np.median(y)], weights / weights.sum(), np.average(y, weights=weights), limit]


def leave_one_out(g):
    def error(k, skipped):
        voters = np.argsort(abs(g.x - g.x[:, None]))[:, skipped : skipped + k]
        return np.mean((g.labels[voters] == g.labels[:, None]).mean(axis=1) < 0.5)

    return [error(1, 1), error(3, 1), error(3, 0), error(7, 1)]


def scaling(g):
    scaler = MinMaxScaler().fit(g.X)
    moved = scaler.transform([g.query])
    raw, scaled = (np.linalg.norm(steps, axis=1) for steps in (g.X - g.query, scaler.transform(g.X) - moved))
    return [f"flat {'PQRS'[raw.argmin()]}", moved, scaled, f"flat {'PQRS'[scaled.argmin()]}"]


def perceptron(g):
    X, weights, updates = np.column_stack([g.X, np.ones(5)]), np.zeros(3), []
    for x, y in zip(X, g.y, strict=True):
        updates.append(int((x @ weights >= 0) != (y > 0)))
        weights += updates[-1] * y * x
    return [weights, updates, -np.minimum(g.y * (X @ weights), 0).sum()]


def hard_margin(g):
    svm = SVC(kernel="linear", C=1e6, tol=1e-9).fit(g.X, g.y)
    assert len(svm.support_) == 2
    fit = g.label * svm.decision_function([g.extra])[0]
    place = "inside the margin, so the solution changes" if fit < 1 else "outside the margin, so the solution stays"
    return [[*svm.coef_[0], *svm.intercept_], 2 / np.linalg.norm(svm.coef_), "wrong side" if fit < 0 else place]


def soft_margin(g):
    def losses(point):
        return np.maximum(0, 1 - g.y * (g.X @ point[:2] + point[2]))

    def objective(point):
        return point[:2] @ point[:2] / 2 + g.C * losses(point).sum()

    point = np.append(g.w, g.b)
    return [losses(point), objective(point), optimize.approx_fprime(point, objective)]


def kernel(g):
    if g.kernel == "rbf":
        values = metrics.pairwise.rbf_kernel([g.query], g.X, gamma=0.5 / g.setting**2)[0]
    else:
        values = metrics.pairwise.polynomial_kernel([g.query], g.X, degree=2, gamma=1, coef0=g.setting)[0]
    missing = abs(g.alpha @ g.y[:3])
    total = np.append(g.alpha, missing) * g.y @ values
    return [missing, values, total + g.b, -total]


def overlap(g, first, second):
    runs = CountVectorizer(ngram_range=(g.n, g.n), token_pattern=r"\w+").build_analyzer()
    a, b = (set(runs(" ".join(tokens))) for tokens in (first, second))
    counted = {"`first`": a, "`second`": b, "at least one of them": a | b}[g.scope]
    return len(a & b) / len(counted) if counted else g.empty


def rival_loss(g, scores, labels):
    losses = [
        max(0, *(g.margin + score - row[label] for c, score in enumerate(row) if c != label)) ** (2 if g.squared else 1)
        for row, label in zip(scores, labels, strict=True)
    ]
    return sum(losses) / (len(losses) if g.summary == "mean" else 1)


ORACLES = by_question(
    {
        "05-trees": [information_gain, best_threshold, regression_split, pruning],
        "06-features": [tf_idf, pca, relevance, selection],
        "07-neighbours": [vote, smoothing, leave_one_out, scaling],
        "08-svm": [perceptron, hard_margin, soft_margin, kernel],
    }
)


@pytest.mark.parametrize("id", ORACLES)
def test_keys_agree_with_an_oracle(id):
    assert_keys_agree(id, ORACLES[id])


@pytest.mark.parametrize(("id", "oracle"), [("06-features/code-overlap", overlap), ("08-svm/code-rival", rival_loss)])
def test_code_cases_agree_with_an_oracle(id, oracle):
    for question in variants(id):
        key = question.parts[0].key
        assert thaw(key.expected) == pytest.approx([oracle(givens(question), *thaw(case)) for case in key.arguments])


def test_a_limit_that_two_options_describe_is_not_asked():
    def build(*targets):
        drawn = {"x": np.arange(6.0), "y": np.array(targets, float), "query": -0.5, "width": 3.0, "widens": True}
        frozen = {name: freeze(value) for name, value in drawn.items()}
        return BANK["07-neighbours/smoothing"].build(frozen, np.random.default_rng(0))

    assert build(3, 1, 8, 5, 12, 14).parts[0].key.values == [4.25, 4]
    with pytest.raises(Unfit):
        build(3, 1, 7, 5, 12, 14)  # The neighbours' mean and median are both 4.


def test_the_syllabus_split_accepts_either_rounding():
    counts = freeze(np.array([[15, 7], [15, 3]]))
    question = BANK["05-trees/information-gain"].build({"counts": counts}, np.random.default_rng(0))
    before, after, gain, _ = (part.key for part in question.parts)
    assert [*before.values, *after.values, *gain.values] == pytest.approx([0.8113, 0.7888, 0.0225], abs=5e-5)
    accepted = [value for value in (0.787, 0.788, 0.789, 0.790) if within([value], after.values, after.tolerance)]
    assert accepted == [0.788, 0.789]
