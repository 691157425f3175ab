import torch


def cell(x, h, c, W, b):
    hidden = h.shape[1]
    f, i, g, o = torch.split(h @ W[:hidden] + x @ W[hidden:] + b, hidden, dim=1)
    memory = torch.sigmoid(f) * c + torch.sigmoid(i) * torch.tanh(g)
    return torch.sigmoid(o) * torch.tanh(memory), memory


def sequence(xs, h, c, W, b):
    states = torch.zeros(len(xs), *h.shape, dtype=h.dtype)
    for t in range(len(xs)):
        h, c = cell(xs[t], h, c, W, b)
        states[t] = h
    return states


def attention(query, keys):
    powers = torch.exp(torch.matmul(query, keys.t()))
    return torch.matmul(powers / powers.sum(dim=1, keepdim=True), keys)
