import numpy as np


def add_intercept(X):
    design = np.ones((X.shape[0], X.shape[1] + 1))
    design[:, 1:] = X
    return design


def squared_error(X, y, w):
    total = 0.0
    for row, target in zip(X, y, strict=True):
        total += (row.dot(w) - target) ** 2
    return total


def gradient(X, y, w):
    residuals = X @ w - y
    return np.array([2 * np.sum(column * residuals) for column in X.T])


def ridge(X, y, lam):
    gram = np.dot(X.T, X)
    for j in range(X.shape[1]):
        gram[j, j] += lam
    return np.linalg.solve(gram, X.T) @ y


def standardise(X):
    scaled = np.zeros(X.shape)
    for j in range(X.shape[1]):
        scaled[:, j] = (X[:, j] - np.mean(X[:, j])) / np.std(X[:, j])
    return scaled


def softmax(X):
    powers = np.exp(X - np.max(X))
    for row in powers:
        row /= row.sum()
    return powers


def distances(A, B):
    table = np.zeros((len(A), len(B)))
    for j, point in enumerate(B):
        table[:, j] = np.linalg.norm(A - point, axis=1)
    return table


def descend(X, y, rate, steps):
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        residuals = X @ w - y
        for j in range(len(w)):
            w[j] -= rate * 2 * np.dot(X[:, j], residuals)
    return w
