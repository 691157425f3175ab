import torch

from grader.sandbox import wire
from grader.sandbox.stand_in import PLAIN, pull_back, stand_in


def cell(x, weights, scale=1.0):
    return {"h": torch.tanh(x @ weights["W"]) * scale, "size": len(x)}, x.argmax()


@torch.enable_grad()  # As it is in the reference's own process.
def across_the_wire(question):
    _, arguments, keywords, upstream = wire.unpack(question, PLAIN)
    answer = cell(*arguments, **keywords) if upstream is None else pull_back(cell, (upstream, *arguments), keywords)
    return wire.pack(answer, PLAIN)


def test_autograd_flows_through_a_stand_in():
    def gradients(function):
        torch.manual_seed(0)
        x = torch.randn(2, 3, requires_grad=True)
        weights = torch.nn.ParameterDict({"W": torch.randn(3, 3), "unused": torch.ones(1)})
        state = x
        for _ in range(3):
            state = function(state, weights, scale=2.0)[0]["h"]
        (state**2).sum().backward()
        return x.grad, weights["W"].grad, weights["unused"].grad

    torch.testing.assert_close(gradients(stand_in("cell", across_the_wire)), gradients(cell))
