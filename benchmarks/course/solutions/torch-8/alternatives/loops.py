import torch


def cell(x, h, c, W, b):
    joined, hidden = torch.cat((h, x), 1), h.shape[1]
    f, i, g, o = [joined @ W[:, k : k + hidden] + b[k : k + hidden] for k in range(0, 4 * hidden, hidden)]
    c = c / (1 + torch.exp(-f)) + torch.tanh(g) / (1 + torch.exp(-i))
    return torch.tanh(c) / (1 + torch.exp(-o)), c


def sequence(xs, h, c, W, b):
    states = []
    for t in range(xs.size(0)):
        h, c = cell(xs[t], h, c, W, b)
        states.append(h.unsqueeze(0))
    return torch.cat(states, 0)


def attention(query, keys):
    rows = []
    for row in query:
        weights = torch.softmax(keys @ row, 0)
        rows.append((weights[:, None] * keys).sum(0))
    return torch.stack(rows)
