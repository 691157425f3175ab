"""A synthetic correct solution: shuffled folds, masks, and float32 arithmetic."""

import linear
import numpy as np
from linear import column, single


def k_fold(n, k):
    return [fold.tolist() for fold in np.array_split(np.random.permutation(n), k)]


def total_error(model, X, y):
    return np.square(column(model.predict(X)) - column(y)).sum()


def cross_validate(make_model, X, y, folds):
    X, y = single(X), single(y)
    masks = [np.isin(np.arange(len(y)), fold) for fold in folds]
    return sum(total_error(make_model().fit(X[~held], y[~held]), X[held], y[held]) for held in masks) / len(y)


def leave_one_out(make_model, X, y):
    return cross_validate(make_model, X, y, k_fold(len(y), len(y)))


def degree_errors(make_model, x, y, degrees, folds):
    powers = linear.polynomial_features(x, max(degrees))
    tables = [powers[:, :degree] for degree in degrees]
    return [
        [total_error(make_model().fit(X, y), X, y) / len(y) for X in tables],
        column([cross_validate(make_model, X, y, folds) for X in tables]),
    ]


def choose_degree(degrees, errors, slack):
    errors = single(errors)
    return np.array(degrees)[errors / errors.min() - 1 <= slack].min()


def load_diabetes(path="data/diabetes.csv"):
    table = np.genfromtxt(path, delimiter=",", skip_header=1, dtype=np.float32)
    return table[:, :10], table[:, 10]


def compare_diabetes_models(X, y, folds):
    def score(features):
        return cross_validate(linear.LinearRegression, features, y, folds)

    bmi = single(X)[:, 2]
    return {
        "all": score(X),
        "bmi": score(column(bmi)),
        "bmi_cubic": score(linear.polynomial_features(bmi / 4 - 6.5, 3)),
        "bmi_steps": score(linear.threshold_features(bmi, [25, 30])),
    }
