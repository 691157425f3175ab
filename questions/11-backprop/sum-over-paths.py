from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require


def draw(rng: np.random.Generator) -> dict[str, Any]:
    links = ["xa", "xb", "ac", "bd", "cL", "dL", *rng.choice(["ad", "bc"], rng.integers(1, 3), replace=False)]
    links += [rng.choice(["ab", "ba", "cd", "dc"])]
    edges = [(link[0], link[1], rng.choice([-3.0, -2.0, -1.0, 2.0, 3.0])) for link in links]
    joins = [node for node in "cd" if sum(link[1] == node for link in links) > 1]
    return {"edges": edges, "node": rng.choice(joins)}


def solve(reference: Any, edges: list[tuple[str, str, float]], node: str) -> dict[str, Any]:
    parents = {name: [tail for tail, head, _ in edges if head == name] for name in "xabcdL"}
    slopes = {name: [slope for _, head, slope in edges if head == name] for name in parents}
    swept, tangents = reference.reverse_sweep(parents, slopes, "L"), reference.forward_sweep(parents, slopes, "x", "L")
    products = reference.path_products(parents, slopes, "x", "L")
    require(all(0.5 < abs(gradient) < 60 for gradient in swept.values()))
    from_x = [sum(slope for tail, head, slope in edges if (tail, head) == ("x", name)) for name in "abcd"]
    forward = Mistake(
        "swept-from-the-leaves",
        [tangents[name] for name in "abcd"],
        "These say how each node changes with x, and not how L changes with each node.",
    )
    return {
        "paths": Number(len(products), places=0),
        "gradients": Number([swept[name] for name in "abcd"], places=0, mistakes=[forward]),
        "total": Number(swept["x"], places=0, follows=follow("gradients @ from_x", from_x=from_x)),
        "tangent": Number(
            tangents[node],
            places=0,
            mistakes=[Mistake("gradient-for-tangent", swept[node], "This is how L changes with that node.")],
        ),
        "backwards": reference.topological_order(parents, "L")[-2::-1],
        "swept": swept,
        "products": products,
        "products_to_node": reference.path_products(parents, slopes, "x", node),
    }
