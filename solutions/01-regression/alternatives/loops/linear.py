"""Linear regression: features, the loss, and ways to minimise it."""

import math

import numpy as np


def dot(a, b):
    total = 0.0
    for left, right in zip(a, b, strict=True):
        total += left * right
    return total


def column(X, j):
    return [row[j] for row in X]


def gram_matrix(X):
    d = len(X[0])
    gram = []
    for i in range(d):
        gram.append([dot(column(X, i), column(X, j)) for j in range(d)])
    return gram


def add_intercept(X):
    rows = []
    for row in X:
        rows.append([1.0, *row])
    return rows


def polynomial_features(x, degree):
    rows = []
    for value in x:
        rows.append([value**power for power in range(1, degree + 1)])
    return rows


def threshold_features(x, thresholds):
    rows = []
    for value in x:
        rows.append([1 if value >= threshold else 0 for threshold in thresholds])
    return rows


def squared_error(X, y, w):
    total = 0.0
    for row, target in zip(X, y, strict=True):
        total += (dot(row, w) - target) ** 2
    return total


def squared_error_gradient(X, y, w):
    gradient = [0.0] * len(w)
    for row, target in zip(X, y, strict=True):
        residual = dot(row, w) - target
        for j in range(len(w)):
            gradient[j] += 2 * residual * row[j]
    return gradient


def least_squares(X, y):
    right_side = [dot(column(X, j), y) for j in range(len(X[0]))]
    return np.linalg.solve(gram_matrix(X), right_side)


def min_norm_least_squares(X, y, cutoff=1e-6):
    U, singular_values, Vt = np.linalg.svd(X, full_matrices=False)
    w = [0.0] * len(X[0])
    for j, sigma in enumerate(singular_values):
        if sigma > cutoff * max(singular_values):
            amount = dot(column(U, j), y) / sigma
            for i in range(len(w)):
                w[i] += amount * Vt[j][i]
    return w


class LinearRegression:
    def fit(self, X, y):
        w = least_squares(add_intercept(X), y)
        self.bias = w[0]
        self.weights = w[1:]
        return self

    def predict(self, X):
        return [self.bias + dot(row, self.weights) for row in X]


def fixed_step_size(X):
    # The Hessian is twice the Gram matrix, so its eigenvalues are twice as large.
    largest = 2 * max(np.linalg.eigvalsh(gram_matrix(X)))
    return 1 / largest


def robbins_monro_step_size(k, first, half_life):
    return first / (1 + k / half_life)


def gradient_descent(gradient, start, step_size, tolerance, max_steps):
    w = list(start)
    for k in range(max_steps):
        slope = gradient(w)
        if math.sqrt(dot(slope, slope)) <= tolerance:
            break
        size = step_size(k)
        w = [w[j] - size * slope[j] for j in range(len(w))]
    return w
