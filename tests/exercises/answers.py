"""Answers as learners write them, in styles unlike nnlib's, and a way to edit and define them."""

import linecache
import math

import numpy as np

import nnlib

RIGHT = {
    "one_hot": """
def one_hot(labels, K):
    Y = np.zeros((labels.size, K), dtype=int)
    for t, label in enumerate(labels):
        Y[t][label] = 1
    return Y""",
    "cross_entropy": """
def cross_entropy(H, Y):
    m = Y.shape[0]
    return -np.sum(Y * np.log(H) + (1 - Y) * np.log(1 - H)) / m""",
    "penalty": """
def penalty(thetas, lam, m):
    total = 0
    for T in thetas:
        total += np.square(T[:, 1:]).sum()
    return lam / (2 * m) * total""",
    "sigmoid": """
def sigmoid(z):
    return 1 / (1 + np.exp(-z))""",
    "forward": """
def forward(thetas, X):
    out = [X]
    for T in thetas:
        ones = np.ones((X.shape[0], 1))
        z = np.hstack([ones, out[-1]]) @ T.T
        out.append(sigmoid(z))
    return out""",
    "predict": """
def predict(thetas, X):
    H = forward(thetas, X)[-1]
    if H.shape[1] == 1:
        return H.ravel() >= 0.5
    return np.argmax(H, axis=1)""",
    "sigmoid_gradient": """
def sigmoid_gradient(z):
    return sigmoid(z) * (1 - sigmoid(z))""",
    "hidden_delta": """
def hidden_delta(theta, d, a):
    return theta.T.dot(d)[1:] * (a - a**2)""",
    "weight_gradient": """
def weight_gradient(d, a):
    return d[:, None] * np.r_[1, a]""",
    "deltas": """
def deltas(thetas, A, Y):
    out = [A[-1] - Y]
    for i in range(len(thetas) - 1, 0, -1):
        out.append(np.dot(out[-1], thetas[i])[:, 1:] * (A[i] * (1 - A[i])))
    return out[::-1]""",
    "backprop_loop": """
def backprop_loop(thetas, X, Y, lam):
    m, n = len(X), len(thetas)
    D = [np.zeros(T.shape) for T in thetas]
    for t in range(m):
        a = [A[0] for A in forward(thetas, X[[t]])]
        d = a[-1] - Y[t]
        for i in reversed(range(n)):
            D[i] += np.outer(d, np.append(1, a[i]))
            d = (thetas[i].T @ d)[1:] * a[i] * (1 - a[i])
    for i in range(n):
        D[i] /= m
        D[i][:, 1:] += lam / m * thetas[i][:, 1:]
    return D""",
    "backprop": """
def backprop(thetas, X, Y, lam):
    m, A, out = len(X), forward(thetas, X), []
    for T, a, d in zip(thetas, A, deltas(thetas, A, Y)):
        reg = T.copy()
        reg[:, 0] = 0
        out.append(d.T @ np.c_[np.ones(m), a] / m + lam / m * reg)
    return out""",
    "unroll": """
def unroll(thetas):
    return np.hstack([T.flatten() for T in thetas])""",
    "reroll": """
def reroll(v, sizes):
    out, at = [], 0
    for a, b in zip(sizes, sizes[1:]):
        n = b * (a + 1)
        out.append(v[at:at + n].reshape(b, a + 1))
        at += n
    return out""",
    "cost_and_gradient": """
def cost_and_gradient(v, sizes, X, Y, lam):
    T = reroll(v, sizes)
    return cost(T, X, Y, lam), unroll(backprop(T, X, Y, lam))""",
    "numerical_gradient": """
def numerical_gradient(J, v, e):
    out = []
    for i in range(v.size):
        plus, minus = v.copy(), v.copy()
        plus[i] += e
        minus[i] -= e
        out.append((J(plus) - J(minus)) / (2 * e))
    return np.array(out)""",
    "relative_difference": """
def relative_difference(a, b):
    n = np.linalg.norm
    return n(a - b) / max(n(a) + n(b), 1e-12)""",
    "random_init": """
def random_init(sizes, e, rng):
    return [rng.random((b, a + 1)) * 2 * e - e for a, b in zip(sizes, sizes[1:])]""",
    "gradient_descent": """
def gradient_descent(f, start, alpha, steps):
    v = start.copy()
    for _ in range(steps):
        v -= alpha * f(v)[1]
    return v""",
    "accuracy": """
def accuracy(p, y):
    return sum(a == b for a, b in zip(p, y)) / len(y)""",
    "center_of_mass": """
def center_of_mass(image):
    h, w = image.shape
    return np.array([image.sum(1) @ np.arange(h), image.sum(0) @ np.arange(w)]) / image.sum()""",
    "steering_target": """
def steering_target(direction, n):
    top = np.interp(direction, [-1, 1], [0, n - 1])
    return [math.exp(-(i - top) ** 2 / 8) for i in range(n)]""",
    "decode_steering": """
def decode_steering(out):
    peak = np.argmax(out)
    lo, hi = max(peak - 4, 0), min(peak + 5, len(out))
    return np.average(np.arange(lo, hi), weights=out[lo:hi]) * 2 / (len(out) - 1) - 1""",
}


def edited(name, *edits):
    """The right answer's source after edits of the form "old => new"."""
    source = RIGHT[name]
    for edit in edits:
        old, new = edit.replace(r"\n", "\n").split(" => ")
        assert old in source, edit
        source = source.replace(old, new)
    return source


def define(name, source, **variables):
    """The function, in a notebook that has imported every earlier one."""
    imported = {each: getattr(nnlib, each) for each in [*RIGHT, "cost"]}
    namespace = {"np": np, "math": math, **imported, **variables}
    cell = f"<cell {hash(source)}>"  # IPython keeps each cell's source in the same way
    linecache.cache[cell] = (len(source), None, source.splitlines(keepends=True), cell)
    exec(compile(source, cell, "exec"), namespace)
    return namespace[name]


def answer(name, *edits, **variables):
    return define(name, edited(name, *edits), **variables)
