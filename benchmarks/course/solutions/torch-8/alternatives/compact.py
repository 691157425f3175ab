import torch


def cell(x, h, c, W, b):
    f, i, g, o = torch.addmm(b, torch.hstack((h, x)), W).view(len(x), 4, -1).unbind(1)
    c = torch.addcmul(i.sigmoid() * g.tanh(), f.sigmoid(), c)
    return c.tanh() * o.sigmoid(), c


def sequence(xs, h, c, W, b):
    states = [(h, c)]
    for x in xs.unbind():
        states.append(cell(x, *states[-1], W, b))
    return torch.stack([hidden for hidden, _ in states[1:]])


def attention(query, keys):
    weights = torch.einsum("qd,kd->qk", query, keys).log_softmax(dim=1).exp()
    return torch.einsum("qk,kd->qd", weights, keys)
