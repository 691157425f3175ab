"""Estimating the error on unseen data, and choosing between models with it."""

import numpy as np
from linear import LinearRegression, polynomial_features, threshold_features


def sum_of_squared_differences(predictions, targets):
    total = 0.0
    for prediction, target in zip(predictions, targets, strict=True):
        total += (prediction - target) ** 2
    return total


def k_fold(n, k):
    # Dealing the rows out like cards keeps the folds alike even if the data are sorted.
    folds = [[] for _ in range(k)]
    for i in range(n):
        folds[i % k].append(i)
    return folds


def cross_validate(make_model, X, y, folds):
    total = 0.0
    for fold in folds:
        train_X = []
        train_y = []
        for i in range(len(y)):
            if i not in fold:
                train_X.append(X[i])
                train_y.append(y[i])
        model = make_model()
        model.fit(train_X, train_y)
        predictions = model.predict([X[i] for i in fold])
        total += sum_of_squared_differences(predictions, [y[i] for i in fold])
    return total / len(y)


def leave_one_out(make_model, X, y):
    return cross_validate(make_model, X, y, k_fold(len(y), len(y)))


def degree_errors(make_model, x, y, degrees, folds):
    training = []
    validation = []
    for degree in degrees:
        X = polynomial_features(x, degree)
        model = make_model()
        model.fit(X, y)
        training.append(sum_of_squared_differences(model.predict(X), y) / len(y))
        validation.append(cross_validate(make_model, X, y, folds))
    return training, validation


def choose_degree(degrees, errors, slack):
    limit = (1 + slack) * min(errors)
    good_enough = []
    for degree, error in zip(degrees, errors, strict=True):
        if error <= limit:
            good_enough.append(degree)
    return min(good_enough)


# GIVEN
def load_diabetes(path="data/diabetes.csv"):
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    return table[:, :-1], table[:, -1]


def compare_diabetes_models(X, y, folds):
    bmi = [row[2] for row in X]
    feature_sets = {
        "bmi": [[value] for value in bmi],
        "bmi_steps": threshold_features(bmi, [25, 30]),
        "bmi_cubic": polynomial_features([(value - 26) / 4 for value in bmi], 3),
        "all": X,
    }
    errors = {}
    for name, features in feature_sets.items():
        errors[name] = cross_validate(LinearRegression, features, y, folds)
    return errors
