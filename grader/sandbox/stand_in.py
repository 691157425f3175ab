"""A stand-in for a student's broken function. A reference in another child answers it, gradients included."""

import functools
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from grader.sandbox import wire


class Plain:
    """A port for data alone: no object can be referred to through it."""

    keeps_requires_grad = True

    def export(self, value: object) -> NoReturn:
        raise TypeError(f"Only numbers, arrays and containers can be passed here, not a {type(value).__name__}.")

    def export_original(self, value: object, copy: wire.Node) -> wire.Node:
        return copy

    def known(self, value: object) -> None:
        return None

    def resolve(self, tag: str, *details: Any) -> NoReturn:
        raise ValueError("not plain data")

    def resolve_original(self, number: int, copy: Any) -> Any:
        return copy


PLAIN = Plain()


def stand_in(name: str, ask: Callable[[bytes], bytes]) -> Callable[..., Any]:
    def function(*args: Any, **kwargs: Any) -> Any:
        arguments, keywords = map_leaves((args, kwargs), lambda leaf: leaf)

        def consult(upstream: Any) -> Any:
            return wire.unpack(ask(wire.pack((name, arguments, keywords, upstream), PLAIN)), PLAIN)

        result = consult(None)
        inputs = [tensor for tensor in _tensors((arguments, keywords)) if tensor.requires_grad]
        outputs = _tensors(result)
        if not (inputs and outputs):
            return result
        linked = dict(zip(map(id, outputs), _bridge().apply(lambda: outputs, consult, *inputs), strict=True))
        return map_leaves(result, lambda leaf: linked.get(id(leaf), leaf))

    function.__name__ = function.__qualname__ = name
    return function


def pull_back(function: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """On the reference's side: the gradients of the inputs. The first argument holds those of the outputs."""
    upstream, *rest = arguments
    inputs = [tensor for tensor in _tensors((rest, keywords)) if tensor.requires_grad]
    pairs = zip(_tensors(function(*rest, **keywords)), upstream, strict=True)
    outputs, gradients = zip(*(pair for pair in pairs if pair[0].requires_grad), strict=True)
    return sys.modules["torch"].autograd.grad(outputs, inputs, gradients, allow_unused=True)


def map_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    """Rebuild nested lists, tuples and dicts. What only acts as a dict, like `nn.ParameterDict`, becomes one."""
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map_leaves(item, change) for item in value)
    if hasattr(type(value), "items") and not hasattr(type(value), "shape"):
        return {key: map_leaves(item, change) for key, item in value.items()}
    return change(value)


def leaves(value: Any) -> list[Any]:
    found: list[Any] = []
    map_leaves(value, found.append)
    return found


def _tensors(value: Any) -> list[Any]:
    torch = sys.modules.get("torch")
    return [leaf for leaf in leaves(value) if isinstance(leaf, torch.Tensor)] if torch else []


@functools.cache
def _bridge() -> Any:
    class Bridge(sys.modules["torch"].autograd.Function):  # type: ignore[misc]
        @staticmethod
        def forward(context: Any, outputs: Callable[[], list[Any]], consult: Callable[[Any], Any], *_: Any) -> Any:
            context.consult = consult
            return tuple(outputs())

        @staticmethod
        def backward(context: Any, *upstream: Any) -> Any:
            return None, None, *context.consult(upstream)

    return Bridge
