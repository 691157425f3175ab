import numpy as np


def add_intercept(X):
    return np.insert(X, 0, 1, axis=1)


def squared_error(X, y, w):
    return np.linalg.norm(np.einsum("ij,j->i", X, w) - y) ** 2


def gradient(X, y, w):
    return -2 * np.einsum("ij,i->j", X, y - X.dot(w))


def ridge(X, y, lam):
    penalised = np.einsum("ni,nj->ij", X, X) + lam * np.eye(X.shape[1])
    return np.linalg.inv(penalised).dot(y.dot(X))


def standardise(X):
    scale = 1 / np.sqrt(X.var(axis=0))
    return X * scale - X.mean(axis=0) * scale


def softmax(X):
    return np.exp(X - np.logaddexp.reduce(X, axis=1, keepdims=True))


def distances(A, B):
    gaps = A[:, np.newaxis, :] - B
    return np.sqrt(np.einsum("ijk,ijk->ij", gaps, gaps))


def descend(X, y, rate, steps):
    w = np.zeros_like(X[0])
    for _ in range(steps):
        w = w + rate * (2 * np.einsum("i,ij->j", y - X.dot(w), X))
    return w
