"""All four gates from one matrix product, with the sigmoid gates side by side."""

from typing import NamedTuple

import torch

ORDER = "iofg"


class Cache(NamedTuple):
    W: torch.Tensor
    joined: torch.Tensor
    gates: torch.Tensor
    candidate: torch.Tensor
    c_before: torch.Tensor
    c_after: torch.Tensor


def fuse(weights, order=ORDER):
    return tuple(torch.cat([weights[f"{kind}_{gate}"] for gate in order]) for kind in "Wb")


def fused_step(x, h, c, W, b):
    joined = torch.hstack([h, x])
    gates, candidate = torch.addmm(b, joined, W.t()).tensor_split([3 * h.size(1)], dim=1)
    gates, candidate = gates.sigmoid(), candidate.tanh()
    i, o, f = gates.chunk(3, dim=1)
    c_after = torch.addcmul(i * candidate, f, c)
    return c_after.tanh() * o, c_after, Cache(W, joined, gates, candidate, c, c_after)


def unroll(xs, W, b, state=None):
    batch, steps, _ = xs.shape
    size = len(b) // 4
    h, c = state or torch.zeros(2, batch, size)
    hs = torch.empty(batch, steps, size)
    for t in range(steps):
        h, c, _ = fused_step(xs[:, t], h, c, W, b)
        hs[:, t] = h
    return hs, (h, c)


def gated_cell(x, h, weights):
    W, b = fuse(weights, "ug")
    update, candidate = (torch.einsum("gk,bk->bg", W, torch.hstack([h, x])) + b).chunk(2, dim=1)
    return torch.lerp(h, candidate.tanh(), update.sigmoid())


def lstm_cell(x, h, c, weights):
    return fused_step(x, h, c, *fuse(weights))[:2]


def lstm_sequence(xs, weights, state=None):
    return unroll(xs, *fuse(weights), state)


def bidirectional_lstm(xs, forward_weights, backward_weights):
    mirror = list(reversed(range(xs.size(1))))
    rightward = lstm_sequence(xs, forward_weights)[0]
    leftward = lstm_sequence(xs[:, mirror], backward_weights)[0][:, mirror]
    return torch.dstack([rightward, leftward]), torch.hstack([rightward[:, -1], leftward[:, 0]])


def lstm_cell_forward(x, h, c, weights):
    return fused_step(x, h, c, *fuse(weights))


def lstm_cell_backward(dh, dc, cache):
    i, o, f = cache.gates.chunk(3, dim=1)
    total = dc + dh * o / cache.c_after.cosh().square()
    d_gates = torch.hstack([total * cache.candidate, dh * cache.c_after.tanh(), total * cache.c_before])
    delta = torch.hstack([d_gates * (cache.gates - cache.gates.square()), total * i * (1 - cache.candidate.square())])
    result = {"c": total * f}
    result["h"], result["x"] = torch.einsum("bg,gk->bk", delta, cache.W).tensor_split([dh.size(1)], dim=1)
    for kind, fused in [("W", torch.einsum("bg,bk->gk", delta, cache.joined)), ("b", torch.einsum("bg->g", delta))]:
        result.update({f"{kind}_{gate}": block for gate, block in zip(ORDER, fused.chunk(4), strict=True)})
    return result


def lstm_sequence_backward(dhs, caches):
    later = dict.fromkeys("hc", torch.zeros(dhs.size(0), dhs.size(2)))
    steps = []
    while caches:
        later = lstm_cell_backward(later["h"] + dhs[:, len(caches) - 1], later["c"], caches[-1])
        steps, caches = [later, *steps], caches[:-1]
    shared = {name: sum(step[name] for step in steps) for name in later if "_" in name}
    return dict(shared, h=later["h"], c=later["c"], xs=torch.stack([step["x"] for step in steps], dim=1))
