"""The sets of graphs whose figures are stored. Each is the same on every machine.

One drawing's figures jump with any change to the layout, so a set holds several graphs of about one size.
"""

import random
from dataclasses import dataclass
from pathlib import Path

from families import as_graph, deep_clusters, includes, wide_clusters

WORDS = "read parse open flush node table entry buffer index check merge write block cursor value".split()


@dataclass
class Set:
    graphs: list
    flags: tuple = ()
    earlier: list = ()  # for each graph, the one whose drawing it gets as --like


def identifier(draw):
    return "_".join(WORDS[int(draw() * len(WORDS))] for _ in range(1 + int(draw() * 3)))


def calls(size, seed):
    """A call graph: a tree from one function, with shared helpers and some recursion."""
    draw = random.Random(seed).random
    yield "rankdir=LR; node [shape=box, fontname=Helvetica, fontsize=10, height=0.2]"
    for n in range(size):
        yield f'f{n} [label="{identifier(draw)}"]'
        if n:
            yield f"f{int(n * draw() ** 1.5)} -> f{n}"
        if draw() < 0.6:
            yield f"f{n} -> f{size - 1 - int((size - n) * draw() ** 2)}"
        if draw() < 0.04:
            yield f"f{n} -> f{int(n * draw())}"


def classes(size, seed):
    """A class diagram: records, inheritance, and labelled edges for members."""
    draw = random.Random(seed).random
    yield "node [shape=record, fontname=Helvetica, fontsize=10]; edge [dir=back, fontsize=10]"
    for n in range(size):
        members = "".join(f"+ {identifier(draw)}()\\l" for _ in range(int(draw() * 6)))
        yield f'c{n} [label="{{Class{n}|{members}}}"]'
        if n and draw() < 0.6:
            yield f"c{int(n * draw() ** 2)} -> c{n} [arrowtail=onormal]"
        for _ in range(int(draw() * 2.6)):
            yield f'c{int(size * draw())} -> c{n} [style=dashed, label=" {identifier(draw)}"]'


def folders(size, seed):
    """Files in clusters, with most edges inside a cluster."""
    draw = random.Random(seed).random
    yield "node [shape=box]"
    for first in range(0, size, 6):
        members = " ".join(f"n{n}" for n in range(first, min(first + 6, size)))
        yield f'subgraph cluster_{first} {{ label="{identifier(draw)}"; {members} }}'
    for n in range(1, size):
        yield f"n{n - 1 - int(draw() * (n % 6)) if n % 6 else int(n * draw())} -> n{n}"
        if draw() < 0.4:
            yield f"n{int(n * draw())} -> n{n}"


def generated(family, sizes):
    return [as_graph(family(size, seed)) for seed, size in enumerate(sizes)]


def edited(graph):
    """An include graph with one more file and one more edge."""
    return graph.rstrip("}\n") + "\nn7 -> added -> n1; n14 -> n3\n}\n"


def all_sets():
    diagrams = [path.read_text() for path in sorted(Path(__file__).with_name("graphs").glob("*.dot"))]
    medium = generated(includes, range(24, 48, 3))
    return {
        "includes-small": Set(generated(includes, [*range(6, 18)] * 2)),
        "includes": Set(medium),
        "includes-large": Set(generated(includes, [130, 150, 170])),
        "calls": Set(generated(calls, range(20, 70, 5))),
        "classes": Set(generated(classes, range(10, 30, 2))),
        "clusters": Set(generated(folders, range(18, 50, 4))),
        "clusters-nested": Set([as_graph(wide_clusters(100)), as_graph(deep_clusters(100))]),
        "diagrams": Set(diagrams),
        "diagrams-across": Set(diagrams, ("-Grankdir=LR",)),
        "polyline": Set(diagrams + medium[:2], ("-Gsplines=polyline",)),
        "ortho": Set(diagrams + medium[:2] + generated(calls, [25, 30]), ("-Gsplines=ortho",)),
        "maxwidth": Set(generated(includes, range(40, 70, 6)), ("-Gmaxwidth=800",)),
        "like": Set([edited(graph) for graph in medium], earlier=medium),
    }
