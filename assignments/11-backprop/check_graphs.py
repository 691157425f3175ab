"""Graphs for the checks, and ways to judge an answer about one. You need not change this or hand it in."""

import ast
import contextlib
import itertools
import string
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from check_support import CLOSE, assert_same_array, assert_unchanged, call, halves, same, text

from grader.checks import Mismatch, Outcome, StudentError, as_numbers, assert_close, note

ASSIGNED = "A gradient is assigned instead of accumulated: a node that is used twice keeps only one of its two shares."
ALIASED = "Two nodes share one gradient array (aliasing): adding to one in place changes the other too."
REMEMBERED = "Something is kept from one call to the next: the same graph, asked twice, gives two answers."


def jumbled(rng: np.random.Generator, items: dict[str, Any]) -> dict[str, Any]:
    """With the last entry in the middle, so that the dict's order is of no use in either direction."""
    *others, last = items
    keys = [others[index] for index in rng.permutation(len(others))]
    keys.insert(len(keys) // 2, last)
    return {key: items[key] for key in keys}


class Graph(NamedTuple):
    """A graph of single numbers. `names` gives each node's name by its name in the sketch, leaves first."""

    parents: dict[str, list[str]]
    slopes: dict[str, list[float]]
    names: dict[str, str]

    def __str__(self) -> str:
        if len(self.parents) > 12:
            return f"a graph of {len(self.parents)} nodes"
        return f"parents = {self.parents} and slopes = {self.slopes}"


def graph(rng: np.random.Generator, sketch: str, draw: Any = halves) -> Graph:
    """Draw names and slopes for a sketch such as "u:x,y L:u,u", which gives each node after its parents."""
    inner = {node: found.split(",") for node, found in (item.split(":") for item in sketch.split())}
    edges = {parent: [] for found in inner.values() for parent in found if parent not in inner} | inner
    pool = string.ascii_lowercase if len(edges) <= 26 else [f"n{number}" for number in range(len(edges))]
    names = {node: pool[index] for node, index in zip(edges, rng.permutation(len(pool)), strict=False)}
    parents = jumbled(rng, {names[node]: [names[parent] for parent in found] for node, found in edges.items()})
    numbers = iter(draw(rng, sum(map(len, parents.values()))).tolist())
    return Graph(parents, {node: [next(numbers) for _ in found] for node, found in parents.items()}, names)


def diamonds(rng: np.random.Generator) -> Graph:
    """40 diamonds in a row, from h0 to h40, with slopes that keep the derivatives near 1."""
    sketch = " ".join(f"l{k}:h{k} r{k}:h{k} h{k + 1}:l{k},r{k}" for k in range(40))
    return graph(rng, sketch, lambda rng, count: rng.uniform(0.65, 0.77, size=count))


@contextlib.contextmanager
def naming(find_fault: Callable[[], str | None]) -> Iterator[None]:
    """After a failure, look for a well-known fault on a tiny graph, where it shows alike in any order of work."""
    try:
        yield
    except (Mismatch, StudentError) as failure:
        fault = None
        if isinstance(failure, Mismatch) or failure.outcome is Outcome.CRASHED:
            with contextlib.suppress(StudentError, Mismatch, LookupError, TypeError, ValueError):
                fault = find_fault()
        if fault:
            raise Mismatch("values", f"{fault} {failure}", cause=fault) from None
        raise


@contextlib.contextmanager
def explaining_a_timeout() -> Iterator[None]:
    try:
        yield
    except StudentError as error:
        if error.outcome is Outcome.TIMED_OUT:
            note("This graph has 2 ** 40 paths. Does your code explore a node again for each path that leads to it?")
        raise


def assert_paths(student: Any, reference: Any, function: str, g: Graph, source: str, output: str) -> None:
    arguments = g.parents, g.slopes, g.names[source], g.names[output]
    name = f"{function} from {g.names[source]!r} to {g.names[output]!r}, with {g}"
    want, got = getattr(reference, function)(*arguments), call(student, function, *arguments)
    if function == "path_products":
        got, want, name = np.sort(as_numbers(got, name), axis=None), np.sort(want), f"the sorted {name}"
        if len(got) != len(want):
            message = f"Expected {len(want)} products for {name}, got {len(got)}: {text(got)}."
            raise Mismatch("shape", message, cause=f"{len(got)} paths for {len(want)}")
    assert_close(got, want, name=name, **CLOSE)


def assert_order(student: Any, reference: Any, g: Graph, output: str) -> None:
    """Any topological order passes. It is asked for twice, as a training loop would."""

    def find_fault() -> str | None:
        tag = zlib.crc32(repr((g.parents, output)).encode())  # For names that no other call has used.
        leaf, node = f"leaf {tag:08x}", f"node {tag:08x}"
        first, second = (student.topological_order({leaf: [], node: [leaf]}, node) for _ in range(2))
        if not (isinstance(first, list) and isinstance(second, list)):
            return None
        return REMEMBERED if first != second or set(first) - {leaf, node} else None

    def require(condition: bool, cause: str, problem: str) -> None:
        if not condition:
            shown = f"{got} for {g.parents}" if len(g.parents) <= 12 else f"an order for {g}"
            raise Mismatch("values", f"topological_order gave {shown} and {output!r}. {problem}", cause=cause)

    output = g.names[output]
    needed = set(reference.topological_order(g.parents, output))
    with naming(find_fault):
        for _ in range(2):
            got = call(student, "topological_order", g.parents, output)
            got = got.tolist() if isinstance(got, np.ndarray) else got
            names = isinstance(got, list | tuple) and all(isinstance(node, str) for node in got)
            require(names, "no list", "That is not a list of names.")
            require(needed <= set(got), "missing", f"It lacks {sorted(needed - set(got))[:5]}.")
            require(set(got) <= needed, "extra", f"The output does not depend on {sorted(set(got) - needed)[:5]}.")
            require(len(got) == len(needed), "repeated", "A node is listed more than once.")
            place = {node: index for index, node in enumerate(got)}
            edges = [(parent, node) for node in got for parent in g.parents[node]]
            wrong = [(parent, node) for parent, node in edges if place[parent] > place[node]]
            for parent, node in wrong:
                cause = "reversed" if len(wrong) == len(edges) else "too early"
                require(False, cause, f"The node {node!r} comes before its parent {parent!r}.")


def assert_by_node(got: Any, want: dict[str, Any], order: list[str], what: str, name: str) -> None:
    """Compare in the order in which errors spread, so that the first wrong node is where the error began."""
    if not isinstance(got, dict):
        raise Mismatch("type", f"Expected a dict from {name}, got {type(got).__name__}.", cause="no dict")
    for node in filter(want.__contains__, order):
        if node not in got:
            raise Mismatch("present", f"The node {node!r} is missing from the result of {name}.", cause=f"no {node}")
        assert_same_array(got[node], want[node], f"the {what} of {node!r}, the first wrong node in {name}")


def assert_forward_sweep(student: Any, reference: Any, g: Graph, source: str, output: str) -> None:
    arguments = g.parents, g.slopes, g.names[source], g.names[output]
    name = f"forward_sweep from {g.names[source]!r} to {g.names[output]!r}, with {g}"
    want = reference.forward_sweep(*arguments)
    assert_by_node(call(student, "forward_sweep", *arguments), want, list(g.names.values()), "tangent", name)


def assert_reverse_sweep(student: Any, reference: Any, g: Graph, output: str) -> None:
    def find_fault() -> str | None:
        parents, slopes = {"x": [], "y": [], "u": ["x", "y"], "L": ["u", "x"]}, {"u": [2, 7], "L": [3, 5]}
        got = student.reverse_sweep(parents, {"x": [], "y": []} | slopes, "L")
        # A sweep in the wrong direction also leaves x with one share, but gets y wrong too.
        return ASSIGNED if got["u"] == 3 and got["y"] == 21 and got["x"] in (5, 6) else None

    arguments, name = (g.parents, g.slopes, g.names[output]), f"reverse_sweep from {g.names[output]!r}, with {g}"
    want = reference.reverse_sweep(*arguments)
    with naming(find_fault):
        got = call(student, "reverse_sweep", *arguments)
        assert_by_node(got, want, list(g.names.values())[::-1], "gradient", name)


class Program(NamedTuple):
    """A graph of arrays. `values` has the leaves first, and then the other nodes as they were computed."""

    parents: dict[str, list[str]]
    operations: dict[str, tuple[str, dict[str, Any]]]
    values: dict[str, np.ndarray]
    description: str

    def arguments(self) -> tuple[Any, ...]:
        """In the order of `parents`, which gives nothing away."""
        operations = {node: self.operations[node] for node in self.parents if node in self.operations}
        return self.parents, operations, {node: self.values[node] for node in self.parents}


def program(reference: Any, rng: np.random.Generator, source: str, **leaves: np.ndarray) -> Program:
    """Run assignments such as "u = multiply(x, y); L = sum(u, axis=0, keepdims=False)"."""
    parents: dict[str, list[str]] = {leaf: [] for leaf in leaves}
    operations = {}
    for step in ast.parse(source).body:
        node, made = step.targets[0].id, step.value
        parents[node] = [operand.id for operand in made.args]
        operations[node] = made.func.id, {option.arg: ast.literal_eval(option.value) for option in made.keywords}
    values = reference.drivers.run_steps([(node, operations[node], parents[node]) for node in operations], leaves)
    description = f"`{source}` with {text(leaves)}" if len(parents) <= 12 else f"a graph of {len(parents)} nodes"
    return Program(jumbled(rng, parents), operations, values, description)


def sharing_fault(student: Any) -> str | None:
    """Try x * p * x and x * p + x, with x = 2 and p = 3. A rule might copy a single entry, so each has two."""

    def gradients(last: str, value: float) -> np.ndarray:
        parents = {"x": [], "p": [], "u": ["x", "p"], "L": ["u", "x"]}
        values = {node: np.full(2, number) for node, number in zip(parents, (2.0, 3.0, 6.0, value), strict=True)}
        got = student.backpropagate(parents, {"u": ("multiply", {}), "L": (last, {})}, values, "L", np.ones(2))
        return np.array([as_numbers(got[node], node)[0] for node in "uxp"])

    product = gradients("multiply", 12.0)
    if same(product, np.array([2.0, 6.0, 4.0])):
        return ASSIGNED
    if same(product, np.array([2.0, 12.0, 4.0])) and same(gradients("add", 8.0)[:2], np.array([4.0, 4.0])):
        return ALIASED
    return None


def assert_backpropagates(
    student: Any, reference: Any, rng: np.random.Generator, p: Program, output: str, draw: Any = halves
) -> None:
    upstream = draw(rng, *p.values[output].shape)
    arguments = (*p.arguments(), output, upstream)
    name = f"backpropagate from {output!r} on {p.description} and upstream = {text(upstream)}"
    want = reference.backpropagate(*arguments)
    with naming(lambda: sharing_fault(student)):
        assert_by_node(call(student, "backpropagate", *arguments), want, list(p.values)[::-1], "gradient", name)


def assert_fills_grads(student: Any, reference: Any, p: Program, outputs: list[str]) -> None:
    want, _ = reference.drivers.backward_on_graph(*p.arguments(), outputs)
    got, values = student.drivers.backward_on_graph(*p.arguments(), outputs)
    for count, grads in enumerate(want):
        calls = " and then ".join(f"backward({output})" for output in outputs[: count + 1])
        for leaf, grad in grads.items():
            assert_same_array(got[count][leaf], grad, f"{leaf}.grad after {calls}, on {p.description}")
    assert_unchanged(values, p.values, "backward", "a Node's value")
