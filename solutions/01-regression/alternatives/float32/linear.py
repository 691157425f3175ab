"""A synthetic correct solution: float32 arithmetic, with lists and columns for some results."""

import numpy as np


def single(values):
    return np.array(values, dtype=np.float32)


def column(values):
    return single(values).reshape(-1, 1)


def add_intercept(X):
    return np.insert(single(X), 0, 1, axis=1)


def polynomial_features(x, degree):
    return np.cumprod(np.tile(column(x), degree), axis=1)


def threshold_features(x, thresholds):
    return (~np.less.outer(single(x), single(thresholds))).tolist()


def squared_error(X, y, w):
    misses = column(y) - single(X) @ column(w)
    return misses.T @ misses


def squared_error_gradient(X, y, w):
    X = single(X)
    return 2 * (X.T @ X @ column(w) - X.T @ column(y))


def least_squares(X, y):
    X = single(X)
    return np.linalg.inv(X.T @ X) @ (X.T @ column(y))


def min_norm_least_squares(X, y, cutoff=1e-6):
    left, values, right = np.linalg.svd(single(X))
    w = np.zeros(len(right), dtype=np.float32)
    for index, value in enumerate(values):
        if value / values[0] > cutoff:
            w += left[:, index].dot(single(y)) / value * right[index]
    return w.tolist()


class LinearRegression:
    def fit(self, X, y):
        # Centring takes the place of the intercept column.
        X, y = single(X), single(y)
        centre = X.mean(axis=0)
        self.weights = least_squares(X - centre, y - y.mean())
        self.bias = y.mean() - centre @ self.weights
        return self

    def predict(self, X):
        return single(X) @ self.weights + self.bias


def fixed_step_size(X):
    return 0.5 / np.linalg.norm(single(X), 2) ** 2


def robbins_monro_step_size(k, first, half_life):
    return np.float32(first) * np.float32(half_life) / np.float32(half_life + k)


def gradient_descent(gradient, start, step_size, tolerance, max_steps):
    w, taken = single(start), 0
    slope = single(gradient(w))
    while slope @ slope > tolerance**2 and taken < max_steps:
        w = w - np.float32(step_size(taken)) * slope
        slope, taken = single(gradient(w)), taken + 1
    return list(w)
