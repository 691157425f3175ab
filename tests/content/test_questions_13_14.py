"""The keys of the questions on sequences, against torch.nn, autograd, SciPy and the definitions."""

import itertools
import math

import numpy as np
import pytest
import torch
from bank_variants import SHARING_VARIANTS, assert_keys_agree, givens, question_id, variants
from scipy import linalg, optimize, special, stats
from torch import nn

from grader.questions.plain import thaw

pytestmark = SHARING_VARIANTS
ACTIVATIONS = {"tanh": (torch.tanh, torch.atanh), "sigmoid": (torch.sigmoid, torch.logit)}
ORACLES = {}


def oracle(topic):
    """Registers a function from the givens to each part's numbers, or to words of its right option."""
    return lambda function: ORACLES.setdefault(question_id(topic, function), function)


def tensor(values):
    return torch.tensor(np.array(values, float), requires_grad=True)


def gradients(loss, inputs):
    return np.array([each.numpy() for each in torch.autograd.grad(loss, inputs, retain_graph=True)])


def perplexity_of(probabilities):
    return 1 / stats.gmean(probabilities)


def through(activation, W, states):
    """The pre-activations and states of an Elman network whose inputs lead it through `states`."""
    forward, inverse = ACTIVATIONS[activation]
    pre, hs = [], [tensor(states[0])]
    for state in states[1:]:
        fed_back = W @ hs[-1]
        pre.append(fed_back + (inverse(tensor(state)) - fed_back).detach())
        hs.append(forward(pre[-1]))
    return pre, hs


def lstm(rows, x, h, c):
    """The gates by definition, and torch's own cell with its biases, in the order f, i, g, o."""
    a, bias, swap = rows @ [h.item(), *x, 1], tensor(rows[:, -1]), [1, 0, 2, 3]
    weights = {"weight_hh": tensor(rows[swap, :1]), "weight_ih": tensor(rows[swap, 1:-1])}
    weights |= {"bias_ih": bias[swap], "bias_hh": tensor(np.zeros(4))}
    hidden, cell = torch.func.functional_call(nn.LSTMCell(len(x), 1), weights, (tensor(x), (h[None], c[None])))
    return {"gates": [*special.expit(a[:2]), np.tanh(a[2]), special.expit(a[3])], "cell": cell, "hidden": hidden}, bias


@oracle("13-rnn")
def bigram_perplexity(g):
    text = [g.names.index(word) for word in g.words.split()]
    p = [(g.counts[a, b - 1] + g.k) / (g.counts[a].sum() + 4 * g.k) for a, b in itertools.pairwise([0, *text])]
    better = "bigram" if math.prod(p) > 0.25**3 else "uniform"
    return {"probabilities": p, "perplexity": perplexity_of(p), "verdict": better}


@oracle("13-rnn")
def two_steps(g):
    def run(feedback):
        rnn = nn.RNN(2, 2, bias=False).double()
        rnn.load_state_dict({"weight_ih_l0": tensor(g.W_x), "weight_hh_l0": tensor(feedback)})
        return rnn(tensor(g.E[g.tokens]))[0]

    return {"first": run(g.W_h)[0], "second": run(g.W_h)[1], "jordan": run(g.W_r @ g.W_y)[1]}


@oracle("13-rnn")
def backward_steps(g):
    w = tensor([[g.w]])
    pre, hs = through(g.activation, w, g.states[:, None])
    loss = torch.cat(hs[1:]) @ tensor(g.outside)
    return {"deltas": gradients(loss, pre), "recurrent": gradients(loss, w), "initial": gradients(loss, hs[0])}


@oracle("13-rnn")
def clipping(g):
    def step(clip, scale=1):
        parameters = tensor(g.parameters)
        parameters.grad = torch.tensor([*g.dw, g.db], dtype=torch.float64) * scale
        clip([parameters], g.limit)
        return g.parameters - g.rate * parameters.grad.numpy()

    clips = nn.utils.clip_grad_norm_, nn.utils.clip_grad_value_
    same = tuple(np.allclose(step(clip), step(clip, g.factor), atol=1e-4) for clip in clips)
    scaled = {(1, 1): "Neither", (0, 1): "by norm", (1, 0): "by value", (0, 0): "Both"}[same]
    return {"length": math.hypot(*g.dw, g.db), "by_norm": step(clips[0]), "by_value": step(clips[1]), "scaled": scaled}


@oracle("13-rnn")
def long_truncation(g):
    def run(cut):
        w, pre, hs = tensor([g.w_x, g.w_h]), [], [tensor(g.h0)]
        for t, x in enumerate(g.x):
            pre.append(w[0] * x + w[1] * (hs[-1].detach() if t == cut else hs[-1]))
            hs.append(pre[-1].tanh())
        loss = nn.functional.mse_loss(torch.stack(hs[1:]), tensor(g.y), reduction="sum")
        return torch.stack(hs[1:]), gradients(loss, pre), gradients(loss, w)[0]

    (states, deltas, full), (_, cut_deltas, truncated) = run(None), run(2)
    effect = "opposite" if full[0] * truncated[0] < 0 else "further" if abs(truncated[0]) > abs(full[0]) else "less far"
    cut = {"cut_deltas": cut_deltas, "truncated": truncated, "effect": effect}
    return {"states": states, "deltas": deltas, "full": full, **cut}


@oracle("13-rnn")
def long_gradient_flow(g):
    W = tensor(g.W_h)
    _, hs = through(g.activation, W, g.states)
    loss = hs[2] @ tensor(g.last)
    initial, middle = gradients(loss, hs[:2])
    bound = linalg.svdvals(g.W_h)[0] / (1 if g.activation == "tanh" else 4)
    sizes = {"ratio": math.hypot(*initial) / math.hypot(*g.last), "bound": bound}
    verdict = "must vanish" if bound < 1 else "may vanish"
    return {"middle": middle, "initial": initial, "recurrent": gradients(loss, W), "verdict": verdict, **sizes}


@oracle("13-rnn")
def long_ngram_orders(g):
    def grams(words, n):
        padded = "^" * (n - 1) + words.replace(" ", "")
        return [padded[t : t + n] for t in range(len(padded) - n + 1)]

    seen = {n: [gram for words in g.training for gram in grams(words, n)] for n in (1, 2, 3)}
    p = {
        n: [(pool.count(x) + g.k) / (sum(y[:-1] == x[:-1] for y in pool) + 4 * g.k) for x in grams(g.held_out, n)]
        for n, pool in seen.items()
    }
    scores = dict(zip(["unigram", "bigram", "trigram"], map(perplexity_of, p.values()), strict=True))
    rest = {"counts": [[seen[2].count(a + b) for b in "abc"] for a in "^abc"], "best": min(scores, key=scores.get)}
    return {"probabilities": p[2], "perplexity": scores.pop("bigram"), **scores, **rest}


@oracle("13-rnn")
def essay_gradient_bound(g):
    zero = tensor(0)
    factor = abs(g.w) * gradients(ACTIVATIONS[g.activation][0](zero), zero).item()
    return {"steps": next(m for m in itertools.count() if factor**m < g.threshold)}


@oracle("13-rnn")
def essay_training_run(g):
    return {"perplexity": math.exp(g.worst - stats.entropy(np.ones(g.V)))}


@oracle("14-lstm")
def lstm_step(g):
    return lstm(g.rows, [g.x], tensor(g.h), tensor(g.c))[0]


@oracle("14-lstm")
def attention_weights(g):
    def attended(values, scale):
        return nn.functional.scaled_dot_product_attention(*map(tensor, ([g.query], g.keys, values)), scale=scale)

    far = attended(np.eye(3), {"grow": 1e3, "reverse": -1e3, "shrink": 1e-9}[g.change])
    limit = f"position {far.argmax() + 1}" if far.max() > 0.99 else "mean"
    return {"alpha": attended(np.eye(3), 1), "context": attended(g.values, 1), "limit": limit}


@oracle("14-lstm")
def sampling(g):
    rows, tokens, written = dict(zip(["start", "x", "y"], g.p, strict=True)), ["x", "y", "end"], ["start"]
    for u in g.draws:
        written.append(tokens[np.searchsorted(rows[written[-1]].cumsum(), u, side="right")])
    score = sum(math.log(rows[a][tokens.index(b)]) for a, b in itertools.pairwise(["start", *g.words.split()]))
    tempered = special.softmax(np.log(g.p[0]) / g.temperature)
    return {"score": score, "sampled": f"*{' '.join(written[1:])}*", "tempered": tempered}


@oracle("14-lstm")
def bidirectional_tagger(g):
    def size(*modules):
        return sum(p.numel() for module in modules for name, p in module.named_parameters() if "bias_hh" not in name)

    both, xs = nn.LSTM(g.D, g.H, bidirectional=True).double(), tensor(np.ones((g.T, g.D)))
    halves = both(xs)[0].reshape(g.T, 2, g.H)[:, int(g.direction == "backward")]
    reached = [t + 1 for t in range(g.T) if gradients(halves[t].sum(), xs)[0, g.changed - 1].any()]
    total = size(both, nn.Embedding(g.V, g.D), nn.Linear(2 * g.H, g.K))
    return {"single": size(nn.LSTM(g.D, g.H)), "total": total, "reach": f"Positions {reached[0]} to {reached[-1]}."}


@oracle("14-lstm")
def long_lstm_backward(g):
    h, c = tensor(g.h), tensor(g.c)
    step, bias = lstm(g.rows, [g.x], h, c)
    loss = g.dh * step.pop("hidden") + g.dc * step["cell"]
    old = dict(zip(["old_hidden", "old_cell"], gradients(loss, [h, c]), strict=True))
    total = gradients(g.dh * step["gates"][3] * step["cell"].tanh() + g.dc * step["cell"], step["cell"])
    return {"total": total, "biases": gradients(loss, bias), **step, **old}


@oracle("14-lstm")
def long_decoder_step(g):
    alpha = special.softmax(g.h * g.encoded)
    context = np.average(g.encoded, weights=alpha)
    step, _ = lstm(g.rows, [g.E[g.previous], context], tensor(g.h), tensor(g.c))
    loss = nn.functional.cross_entropy(tensor(g.W_y) * step["hidden"], torch.tensor(g.target))
    return {"alpha": alpha, "context": context, "loss": loss, **step}


@oracle("14-lstm")
def long_two_directions(g):
    def read(cell, positions):
        (w_u, b_u, w_h, w_x), h, states = cell, tensor(0), {}
        for t in positions:
            states[t] = h = torch.lerp(h, torch.tanh(w_h * h + w_x * g.x[t]), special.expit(w_u * g.x[t] + b_u))
        return [states[t] for t in range(3)]

    p, q = read(g.cells[0], [0, 1, 2]), read(g.cells[1], [2, 1, 0])
    states = {"forward": torch.stack(p), "backward": torch.stack(q)}
    tags = g.v[0] * states["forward"] + g.v[1] * states["backward"]
    return {"tags": tags, "summary": torch.stack([p[2], q[0]]), "flow": gradients(p[2], p[0]), **states}


@oracle("14-lstm")
def essay_cell_path(g):
    return {"bias": optimize.brentq(lambda bias: special.expit(bias) ** g.steps - g.share, 0, 20)}


@oracle("14-lstm")
def essay_translator(g):
    return {"whole": stats.binom.pmf(g.length, g.length, g.accuracy)}


@pytest.mark.parametrize("id", ORACLES)
def test_keys_agree_with_an_oracle(id):
    assert_keys_agree(id, ORACLES[id])


def test_the_decoders_stated_guess_follows_from_its_previous_state():
    for g in map(givens, variants("14-lstm/long-decoder-step")):
        assert g.guess == np.argmax(g.W_y * g.h) != g.previous


def test_translation_scores_stop_at_the_first_end_token():
    for question in variants("14-lstm/code-translation-score"):
        g, key = givens(question), question.parts[0].key
        base = math.e if g.base == "e" else int(g.base)
        for (p, tokens), expected in zip(map(thaw, key.arguments), thaw(key.expected), strict=True):
            kept = [*itertools.takewhile(g.end.__ne__, tokens), g.end]
            probability = math.prod(p[t, token] for t, token in enumerate(kept))
            assert expected == pytest.approx(math.log(probability, base) / len(kept) ** g.power)
