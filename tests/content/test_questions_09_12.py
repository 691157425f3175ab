"""The keys of the questions on assignments 09 to 12, against scikit-learn, SciPy, PyTorch and the definitions."""

import itertools

import numpy as np
import pytest
import torch
from bank_variants import SHARING_VARIANTS, assert_keys_agree, by_question, givens, variants
from scipy import optimize, stats
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from torch.nn import functional

pytestmark = SHARING_VARIANTS
ACTIVATIONS = {"sigmoid": torch.sigmoid, "tanh": torch.tanh, "softplus": functional.softplus}


def leaves(*values):
    return [torch.tensor(value, dtype=torch.float64, requires_grad=True) for value in values]


def adaboost_round(x, y, weights, stump, candidate):
    wrong, next_wrong = (sign * np.sign(x - threshold) != y for _, threshold, sign in (stump, candidate))
    error = weights[wrong].sum()
    updated = weights / np.where(wrong, 2 * error, 2 - 2 * error)
    return error, np.arctanh(1 - 2 * error), updated, updated[next_wrong].sum()


def out_of_bag(listed, votes, y, size, **_):
    ballots = [[votes[t, i] for t, sample in enumerate(listed) if str(i + 1) not in sample] for i in range(6)]
    wrong = [(np.mean(ballot) > 0.5) != label for ballot, label in zip(ballots, y, strict=True) if ballot]
    return list(map(len, ballots)), np.mean(wrong), size * stats.binom.sf(0, size, 1 / size)


def forest_node(names, sizes, gains, drawn, nodes):
    ratios = gains[drawn] / stats.entropy(sizes[drawn], base=2, axis=1)
    return ratios, names[drawn[ratios.argmax()]], stats.binom.sf(0, nodes, stats.hypergeom.pmf(1, len(names), 1, 2))


def stacking(x, y, fold, mix, query):
    models = [DummyRegressor(), KNeighborsRegressor(1, algorithm="kd_tree")]
    held_out = [cross_val_predict(model, x[:, None], y, cv=PredefinedSplit(fold)) for model in models]
    return *held_out, mix @ [model.fit(x[:, None], y).predict([[query]]) for model in models]


def threshold_units(W, b, v, c, **_):
    inputs = np.array(list(itertools.product([0, 1], repeat=2)))
    hidden = np.heaviside(inputs @ W + b, 1)
    outputs = np.heaviside(hidden @ v + c, 1)
    signed = np.column_stack([inputs, np.ones(4)]) * (2 * outputs - 1)[:, None]
    separable = optimize.linprog(np.zeros(3), -signed, -np.ones(4), bounds=(None, None)).success
    return hidden, outputs, "Yes" if separable else "No", next(k for k in range(-9, 10) if all(hidden @ v + k >= 0))


def backward_pass(x, W, b, v, target, **_):
    x, W, b, v = leaves(x, W, b, v)
    hidden = torch.relu(x @ W + b)
    return hidden, *torch.autograd.grad((hidden @ v - target) ** 2, [v, b, W])


def momentum_step(activation, parameters, x, targets, previous, rate, beta, **_):
    point, x, targets = leaves(parameters, x, targets)
    outputs = ACTIVATIONS[activation](point[0] * x + point[1])
    functional.mse_loss(outputs, targets, reduction="sum").backward()
    return outputs, point.grad, parameters - rate * point.grad.numpy() - beta * previous


def adam_steps(start, gradients, rate, beta1, beta2, change):
    # From the definition, since torch.optim takes seconds to start.
    def run(gradients, rate):
        shares = np.array([[beta1, 1], [beta2, 1]])
        sums = (shares * [gradients, gradients**2]).sum(axis=1)
        m, v = sums / shares.sum(axis=1)
        return sums * [1 - beta1, 1 - beta2], [m, v], rate * (np.sign(gradients[0]) + m / v**0.5), rate * m / v**0.5

    averages, corrected, moved, step = run(gradients, rate)
    scale = 0.5 if change == "both gradients were halved" else 2
    rate_scale = 2 if "all doubled" in change else 0.5 if "rate were halved" in change else 1
    effect = {1: "stay the same", 2: "double", 0.5: "be halved"}[run(scale * gradients, rate_scale * rate)[3] / step]
    return averages, corrected, start - moved, f"It would {effect}."


def sum_over_paths(edges, node, **_):
    slopes = np.zeros((6, 6))
    for tail, head, slope in edges:
        slopes["xabcdL".index(tail), "xabcdL".index(head)] = slope
    # The powers of a graph's matrix hold its paths of each length, and this is their sum.
    counts, sums = (np.linalg.inv(np.eye(6) - matrix) for matrix in (slopes != 0, slopes))
    return counts[0, 5], sums[1:5, 5], sums[0, 5], sums[0, "xabcdL".index(node)]


def dual_numbers(x, y, offset, factor, exponent, step):
    (time,) = leaves(0)
    x, y = x[0] + x[1] * time, y[0] + y[1] * time
    u, v = x * y + offset, x**exponent + factor * y
    u, v, f = ([each.item(), torch.autograd.grad(each, time, retain_graph=True)[0].item()] for each in (u, v, u / v))
    return u, v, f, f[0] + step * f[1]


def broadcasting(X, w, b, upstream):
    X, w, b, upstream = leaves(X, w, b, upstream)
    return torch.autograd.grad(((X * w + b) * upstream).sum(), [b, w, X])


def reused_matrix(X, W, side):
    X, W = leaves(X, W)
    S = [X @ W, W @ X][side] + X
    return S, *torch.autograd.grad(S.square().sum(), [S, W, X])


def convolution(X, K, bias, upstream, side, window, stride, padding, channels, filters):
    X, K, bias, upstream = leaves(X, K, [bias], upstream)
    output = functional.conv2d(X[None], K[None, None], bias)[0]
    layer = torch.nn.Conv2d(channels, filters, window, stride, padding)
    size = layer(torch.zeros(channels, side, side)).shape[1]
    return output, *torch.autograd.grad((output * upstream).sum(), K), size, sum(map(torch.numel, layer.parameters()))


def pooling_and_dropout(X, mask, p, upstream):
    X, mask, upstream = leaves(X, mask, upstream)
    pooled = functional.max_pool2d(X[None], 2, 1)[0]
    output = pooled * mask / (1 - p)
    return pooled, output, *torch.autograd.grad((output * upstream).sum(), X)


def batch_normalisation(x, gamma, beta, upstream, running, share, query):
    statistics = np.array([stats.tmean(x), stats.moment(x, 2)])
    mean, variance = running + share * (statistics - running)
    X, scale, shift, upstream = leaves(x, [gamma], [beta], upstream)
    output = functional.batch_norm(X[:, None], None, None, scale, shift, training=True)[:, 0]
    gradients = torch.cat(torch.autograd.grad(output @ upstream, [scale, shift]))
    return statistics, output, gradients, gamma * (query - mean) / variance**0.5 + beta


def softmax_loss(scores, classes):
    (scores,) = leaves(scores)
    loss = functional.cross_entropy(scores, torch.tensor(list(map("ABC".index, classes))))
    return scores.softmax(1), loss, *torch.autograd.grad(loss, scores)


ORACLES = by_question(
    {
        "09-ensembles": [adaboost_round, out_of_bag, forest_node, stacking],
        "10-networks": [threshold_units, backward_pass, momentum_step, adam_steps],
        "11-backprop": [sum_over_paths, dual_numbers, broadcasting, reused_matrix],
        "12-cnn": [convolution, pooling_and_dropout, batch_normalisation, softmax_loss],
    }
)


@pytest.mark.parametrize("id", ORACLES)
def test_keys_agree_with_an_oracle(id):
    assert_keys_agree(id, lambda g: ORACLES[id](**vars(g)))


def test_the_gradient_of_the_scale_may_come_from_rounded_outputs():
    for question in variants("12-cnn/batch-normalisation", 60):
        (_, output, gradients, _), g = question.parts, givens(question)
        z = (np.round(output.key.values, 2) - g.beta) / g.gamma
        assert abs(round(z @ g.upstream, 2) - gradients.key.values[0]) <= gradients.key.tolerance


def test_the_terms_of_the_quotient_rule_may_be_rounded_to_four_digits():
    for question in variants("11-backprop/dual-numbers", 150):
        parts = question.parts
        (u, du), (v, dv), key = parts[0].key.values, parts[1].key.values, parts[2].key
        tangent = float(f"{du / v:.4g}") - float(f"{u * dv / v**2:.4g}")
        assert abs(round(tangent, 3) - key.values[1]) <= key.tolerance


def test_updates_are_counted_like_the_batches_of_a_data_loader():
    for question in variants("10-networks/ideas-networks"):
        (_, part), g = question.parts, givens(question)
        loader = torch.utils.data.DataLoader(range(g.examples), g.batch_size)
        assert part.key.values == [g.epochs * len(loader)]


def test_the_receptive_field_is_as_wide_as_repeated_convolution_spreads():
    for question in variants("12-cnn/ideas-layers"):
        (_, part), g = question.parts, givens(question)
        spread = [1]
        for _ in range(g.layers):
            spread = np.convolve(spread, np.ones(g.window))
        assert part.key.values == [len(spread)]
