import numpy as np


def residuals(X, y, w):
    return [sum(x * weight for x, weight in zip(row, w, strict=True)) - y[i] for i, row in enumerate(X)]


def objective(X, y, w, lam):
    return sum(r * r for r in residuals(X, y, w)) + lam * sum(weight * weight for weight in w)


def ridge(X, y, lam):
    gram = np.dot(X.T, X)
    for j in range(len(gram)):
        gram[j, j] += lam
    return np.linalg.inv(gram).dot(X.T.dot(y))
