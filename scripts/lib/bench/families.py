"""Generated graphs. Each family gives the same text for the same size, on every machine."""
import itertools
import math
import random
from typing import Callable, Iterator

Lines = Iterator[str]


def includes(size: int, seed: int = 0) -> Lines:
    """Like the headers of a project: three edges a file, mostly within a module, some to popular headers.

    There are eight levels at every size, so that the total span of the edges grows with their number.
    """
    levels, module_size = 8, 96
    draw = random.Random(seed).random
    yield "node [shape=box, fontname=Helvetica, fontsize=10, height=0.2, style=filled, fillcolor=white]"
    yield "edge [color=steelblue1]"
    for n in range(size):
        name = f"module{n // module_size}/{'file' * (1 + n % 3)}{n}"
        yield f'n{n} [label="{name}.h", URL="{name}_8h.html"]'
    rows = math.ceil(size / levels)
    for n in range(size):
        row, level = divmod(n, levels)
        heads = set()
        for _ in range(3 + n % 3 // 2 + n % 7 // 5 if level else 0):
            if draw() < 0.1:
                head_row = int(rows * draw() ** 6)
            else:
                head_row = row + int((draw() - 0.5) * module_size / levels)
            head_level = level - 1 - int(level * draw() ** 3)
            heads.add(head_row * levels + head_level)
        yield from (f"n{n} -> n{head}" for head in sorted(heads) if 0 <= head < size)


def chain(size: int) -> Lines:
    return (f"n{n - 1} -> n{n}" for n in range(1, size))


def star(size: int) -> Lines:
    return (f"hub -> n{n}" for n in range(1, size))


def hubs(size: int) -> Lines:
    """One node reaches every leaf by a long edge, which another one's edges cross."""
    draw = random.Random(0).random
    for n in range(size):
        yield f"hub -> m{n % 3} -> k{n % 5} -> n{n}; hub -> n{n}; other -> n{int(size * draw())}"


def tree(size: int) -> Lines:
    draw = random.Random(0).random
    return (f"n{int(n * draw())} -> n{n}" for n in range(1, size))


def grid(size: int) -> Lines:
    side = math.isqrt(size)
    for n in range(size):
        if n % side:
            yield f"n{n - 1} -> n{n}"
        if n >= side:
            yield f"n{n - side} -> n{n}"


def components(size: int) -> Lines:
    return (f"n{n} -> {{n{n + 1} n{n + 2}}} -> n{n + 3}" for n in range(0, size, 4))


def wide_clusters(size: int) -> Lines:
    for c in range(size // 5):
        yield f'subgraph cluster_{c} {{ label="part {c}"; a{c} -> {{b{c} c{c} d{c}}} -> e{c} }}'
        if c:
            yield f"e{(c - 1) // 4} -> a{c}"


def deep_clusters(size: int) -> Lines:
    """Towers of clusters, each nested fifty deep."""
    depth = 50
    for top in range(0, size, 2 * depth):
        tower = range(top, top + 2 * depth, 2)
        yield from (f'subgraph cluster_{n} {{ label="level {n}"; n{n} -> n{n + 1}' for n in tower)
        yield "}" * depth
        yield from (f"n{n - 2} -> n{n}" for n in tower[1:])
        yield f"root -> n{top}"


def parallel(size: int) -> Lines:
    """Two nodes; the size counts edges."""
    return ("a -> b" for _ in range(size))


def table(size: int) -> Lines:
    """One table of ten columns; the size counts cells."""
    yield "t [shape=plain, label=<<table>"
    for row in range(size // 10):
        yield "<tr>" + "".join(f'<td port="p{row}_{c}">{row * c}</td>' for c in range(10)) + "</tr>"
    yield "</table>>]"
    yield "t:p0_9 -> note"


def long_edges(size: int) -> list[tuple[int, int]]:
    """Two edges a node, each over up to a fifth of the nodes: ever more of them pass ever more rows."""
    draw = random.Random(0).random
    ends = ((n, n + 1 + int(size * draw() / 5)) for n in range(size) for _ in range(2))
    return [(tail, head) for tail, head in ends if head < size]


def labels(size: int) -> Lines:
    return (f'n{tail} -> n{head} [label="step {head}"]' for tail, head in long_edges(size))


def labelled_star(size: int) -> Lines:
    return (f'hub -> n{n} [label="on {n}"]' for n in range(1, size))


def outer_labels(size: int) -> Lines:
    yield 'node [xlabel="see \\N"]; edge [xlabel="for \\H"]'
    yield from tree(size)


def linked_clusters(size: int) -> Lines:
    for first in range(0, size, 4):
        members = " ".join(f"n{n}" for n in range(first, first + 4))
        yield f'subgraph cluster_{first} {{ label="unit {first}"; {members} }}'
    yield from (f"n{tail} -> n{head}" for tail, head in long_edges(size))


def nested_clusters(size: int) -> Lines:
    """One tower, which a chain enters. Each border passes all the rows inside it."""
    yield from (f"subgraph cluster_{n} {{ n{n}" for n in range(min(size, 990)))
    yield "}" * min(size, 990)
    yield from chain(size)


def ports(size: int) -> Lines:
    yield 'node [shape=record, label="<p0> in|<p1> out|<p2> clock"]'
    yield from (f"n{tail}:p{head % 3} -> n{head}:p{tail % 3}" for tail, head in long_edges(size))


def unconstrained(size: int) -> Lines:
    yield from tree(size)
    yield "edge [constraint=false]"
    yield from (f"n{tail} -> n{head}" for tail, head in long_edges(size)[::2])


Family = Callable[[int], Lines]


def with_setting(setting: str, family: Family) -> Family:
    return lambda size: itertools.chain([setting], family(size))


def in_one_rank(family: Family) -> Family:
    return lambda size: itertools.chain(["{ rank=same"], family(size), ["}"])


# With a divisor of the sizes, for those whose drawing grows much faster than their text or would
# pass the limit on nesting.
FAMILIES: dict[str, tuple[Family, int]] = {
    "chain": (chain, 1),
    "star": (star, 1),
    "hubs": (hubs, 1),
    "tree": (tree, 1),
    "grid": (grid, 1),
    "components": (components, 1),
    "wide_clusters": (wide_clusters, 1),
    "deep_clusters": (deep_clusters, 1),
    "parallel": (parallel, 1),
    "table": (table, 1),
    "includes": (includes, 1),
    "labels": (labels, 10),
    "outer_labels": (outer_labels, 10),
    "linked_clusters": (linked_clusters, 10),
    "ports": (ports, 10),
    "unconstrained": (unconstrained, 10),
    "nested_clusters": (nested_clusters, 100),
    "flat_tree": (in_one_rank(tree), 1),
    "flat_star": (in_one_rank(labelled_star), 1),
    "ortho": (with_setting("splines=ortho", includes), 10),
    "narrow_star": (with_setting("maxwidth=1000", star), 1),
    "narrow_labelled_star": (with_setting("maxwidth=1000", labelled_star), 1),
    "narrow_includes": (with_setting("maxwidth=1000", includes), 10),
    "narrow_labels": (with_setting("maxwidth=1000", labels), 10),
    "narrow_linked_clusters": (with_setting("maxwidth=1000", linked_clusters), 10),
}


def as_graph(lines: Lines) -> str:
    return "digraph {\n" + "\n".join(lines) + "\n}\n"


def slow_graphs() -> dict[str, tuple[str, str]]:
    """Graphs that each keep another stage busy, with the format to draw them in."""
    senders, receivers = (" ".join(f"{side}{n}" for n in range(150)) for side in "sr")
    labels = "edge [xlabel=sends, taillabel=out, headlabel=in]"
    gradients = 'dpi=20000; bgcolor="gold:teal"; node [style=radial, fillcolor="white:navy"]'
    return {
        "labels": (f"digraph {{ {labels}; {{{senders}}} -> {{{receivers}}} }}", "svg"),
        "gradients": (f"digraph {{ {gradients}; sun -> {{ sea sky }} }}", "png"),
        "includes": (as_graph(includes(20_000)), "svg"),
        "ortho": (as_graph(with_setting("splines=ortho", includes)(2000)), "svg"),
        "maxwidth": (as_graph(with_setting("maxwidth=1000", includes)(2000)), "pdf"),
    }


def documentation_build() -> list[str]:
    """Many small graphs and a few big ones, as a documentation build has them."""
    sizes = [4 + n % 12 for n in range(120)] + [16 + n for n in range(40)] + [80, 120, 200]
    return [as_graph(includes(size, seed)) for seed, size in enumerate(sizes)]


def scattered_includes(header: int, size: int) -> list[int]:
    return random.Random(header).sample(range(header + 1, size), min(3, size - header - 1))


# For `sugi includes`: the headers that each header of a folder includes.
TREES: dict[str, Callable[[int, int], list[int]]] = {
    "neighbours": lambda header, size: list(range(header + 1, min(header + 4, size))),
    "scattered": scattered_includes,
    "ring": lambda header, size: [(header + 1) % size],
}
