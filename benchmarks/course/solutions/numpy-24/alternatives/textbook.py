import numpy as np


def add_intercept(X):
    return np.hstack((np.ones((X.shape[0], 1)), X))


def squared_error(X, y, w):
    residuals = y - np.dot(X, w)
    return np.dot(residuals, residuals)


def gradient(X, y, w):
    return 2 * X.T @ X @ w - 2 * np.dot(X.T, y)


def ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + lam * np.identity(X.shape[1])) @ X.T @ y


def standardise(X):
    centred = X - np.mean(X, axis=0, keepdims=True)
    return centred / np.sqrt(np.mean(centred**2, axis=0, keepdims=True))


def softmax(X):
    return np.exp(X) / np.sum(np.exp(X), axis=1).reshape(-1, 1)


def distances(A, B):
    squares = np.sum(A**2, axis=1, keepdims=True) - 2 * np.dot(A, B.T) + np.sum(B**2, axis=1)
    return np.sqrt(np.maximum(squares, 0))


def descend(X, y, rate, steps):
    gram, moment = np.dot(X.T, X), np.dot(X.T, y)
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        w -= 2 * rate * (np.dot(gram, w) - moment)
    return w
