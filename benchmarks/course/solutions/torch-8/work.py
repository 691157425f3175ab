import torch


def cell(x, h, c, W, b):
    """One LSTM step, with the four gates side by side in W."""
    # BEGIN SOLUTION
    f, i, g, o = (torch.cat([h, x], dim=1) @ W + b).chunk(4, dim=1)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return o.sigmoid() * c.tanh(), c
    # END SOLUTION


def sequence(xs, h, c, W, b):
    """The hidden state after each step."""
    # BEGIN SOLUTION
    states = []
    for x in xs:
        h, c = cell(x, h, c, W, b)
        states.append(h)
    return torch.stack(states)
    # END SOLUTION


def attention(query, keys):
    """The keys, averaged by the softmax of their scores."""
    # BEGIN SOLUTION
    return torch.softmax(query @ keys.T, dim=1) @ keys
    # END SOLUTION
