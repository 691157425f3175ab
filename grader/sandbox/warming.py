"""What the fork server does once, so that no child has to."""

import importlib
import socket
import sys
from types import ModuleType

import numpy as np

from grader.checks.seeds import reset_globals
from grader.sandbox import wire
from grader.sandbox.channel import Channel
from grader.sandbox.host import Host
from grader.sandbox.printed import Printed
from grader.sandbox.protocol import Kind
from grader.sandbox.stand_in import PLAIN

_REHEARSALS = 30


def preload(packages: list[str]) -> None:
    for package in ["encodings.utf_8_sig", "numpy.random", *packages]:
        importlib.import_module(package)
    torch = sys.modules.get("torch")
    if torch:
        # The first optimiser and the first backward pass import as much again as `import torch` does.
        weight = torch.ones(1, requires_grad=True)
        optimiser = torch.optim.Adam([weight])
        weight.backward(torch.ones(1))
        optimiser.step()


def rehearse() -> None:
    """Python rewrites code that runs often. In a child, that would copy each page of it."""
    torch = sys.modules.get("torch")
    values = np.ones((2, 2)), np.float64(1), [1, 0.5], *([torch.ones(2)] if torch else [])
    request = wire.pack(("get", 1.0, ("real",), {}), PLAIN)
    host, printed = Host(vars(np).get, ModuleType("drivers"), bytes), Printed()
    streams = sys.stdout, sys.stderr
    near, far = socket.socketpair()
    with near, far:
        sender, receiver = Channel(near), Channel(far)
        for seed in range(_REHEARSALS):
            sender.send(Kind.REQUEST, request)
            host.serve(receiver.receive()[1])
            wire.unpack(wire.pack(values, host), host)
            reset_globals(seed)
            printed.take()
    sys.stdout, sys.stderr = streams
