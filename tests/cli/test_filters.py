"""sugi under the names tred, acyclic, unflatten and nop."""

import json
import random
import subprocess
from pathlib import Path

import test_command_line
from test_command_line import SUGI

FOLDER = Path(subprocess.check_output([SUGI, "--dot-path"], text=True).strip())


def random_edges(seed, acyclic=False):
    chooser = random.Random(seed)
    size = chooser.choice([3, 8, 20, 150])
    edges = [(chooser.randrange(size), chooser.randrange(size)) for _ in range(chooser.randrange(3 * size))]
    return [tuple(sorted(edge)) for edge in edges if edge[0] != edge[1]] if acyclic else edges


def digraph(edges):
    return "digraph {" + "".join(f"{tail}->{head};" for tail, head in edges) + "}"


def reached(edges, start):
    """By one edge or more."""
    heads = {}
    for tail, head in edges:
        heads.setdefault(tail, set()).add(head)
    found, waiting = set(), [start]
    while waiting:
        new = heads.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found


class FilterTest(test_command_line.InFolder):
    def filter(self, line, source="", **options):
        name, *flags = line.split()
        return self.sugi(*flags, program=FOLDER / name, input=source, **options)

    def text(self, line, source, **options):
        return " ".join(self.filter(line, source, **options).stdout.split())

    def edges_in(self, source):
        graph = json.loads(self.sugi("-Tdot_json", input=source).stdout)
        names = [int(node["name"]) for node in graph.get("objects", [])]
        return [(names[edge["tail"]], names[edge["head"]]) for edge in graph.get("edges", [])]


class Tred(FilterTest):
    def test_only_implied_edges_go(self):
        source = "digraph G { subgraph s { a -> c } a -> b -> c [color=red]; a -> b; c -> c; c -> c }"
        self.assertEqual(
            self.text("tred", source),
            "digraph G { subgraph s { a; c; } a -> b [color=red]; b -> c [color=red]; c -> c; }",
        )
        self.assertEqual(
            self.filter("tred -rv", "digraph G { a -> {b c} b -> c }").stderr,
            'removed edge: G: "a" -> "c"\nGraph "G" is reduced; 1 removed edges\n',
        )

    def test_all_that_was_reached_still_is_and_no_edge_can_be_spared(self):
        for seed in range(60):
            edges = [edge for edge in random_edges(seed, acyclic=seed % 3 == 0) if edge[0] != edge[1]]
            done = self.filter("tred", digraph(edges))
            kept = self.edges_in(done.stdout)
            nodes = {node for edge in edges for node in edge}
            self.assertLessEqual(set(kept), set(edges), seed)
            self.assertEqual([reached(kept, n) for n in nodes], [reached(edges, n) for n in nodes], seed)
            for at, (tail, head) in enumerate(kept):
                self.assertNotIn(head, reached(kept[:at] + kept[at + 1 :], tail), seed)
            self.assertEqual("not unique" in done.stderr, any(n in reached(edges, n) for n in nodes), seed)

    def test_undirected_graphs_are_ignored(self):
        self.assertEqual(self.text("tred", "graph { a -- b } digraph { c }"), "digraph { c; }")


class Acyclic(FilterTest):
    def test_the_exit_code_is_the_answer(self):
        for source, code, remark in [
            ("digraph G { a -> b -> b }", 0, 'Graph "G" is acyclic'),
            ("digraph G { a -> b -> a }", 1, 'Graph "G" has cycles; 1 reversed edges'),
            ("digraph G { a } digraph H { a -> b -> a } digraph { a }", 1, 'Graph "H" has cycles'),
            ("graph G { a -- b }", 2, 'Graph "G" is undirected'),
            ("digraph G { a -> }", 255, "syntax error"),
            ("", 255, "holds no graph"),
        ]:
            done = self.filter("acyclic -nv", source, code=code)
            self.assertIn(remark, done.stderr)
            self.assertEqual(done.stdout, "")
        self.filter("acyclic -Z", code=255)
        self.filter("acyclic missing.dot", code=255)

    def test_a_reversed_edge_keeps_its_attributes_and_its_ports_stay_with_their_nodes(self):
        source = "digraph { a -> b; b:n -> a:s [color=red]; b -> a [tailport=e] }"
        self.assertEqual(
            self.text("acyclic", source, code=1),
            'digraph { a -> b; a:s -> b:n [color=red]; a -> b:e [tailport=""]; }',
        )

    def test_no_cycle_is_left_and_no_edge_lost(self):
        for seed in range(40):
            edges = [edge for edge in random_edges(seed) if edge[0] != edge[1]]
            cyclic = any(tail in reached(edges, tail) for tail, _ in edges)
            turned = self.edges_in(self.filter("acyclic", digraph(edges), code=int(cyclic)).stdout)
            self.assertEqual(list(map(sorted, turned)), list(map(sorted, edges)), seed)
            self.assertEqual([tail for tail, _ in turned if tail in reached(turned, tail)], [], seed)

    def test_edges_that_would_be_taken_for_one(self):
        keyed = self.filter("acyclic", "digraph { 1 -> 2 -> 1 [key=k] }", code=1)
        self.assertEqual(self.edges_in(keyed.stdout), [(1, 2), (1, 2)])
        strict = self.filter("acyclic", "strict digraph { a -> b; b -> a [color=red] }", code=1)
        self.assertEqual(strict.stdout.split(), "strict digraph { a -> b; }".split())
        self.assertIn('the attributes of "b" -> "a" are lost', strict.stderr)


class Unflatten(FilterTest):
    def test_leaves_are_staggered(self):
        self.assertEqual(
            self.text("unflatten -l 2", "digraph { a -> b; a -> c [minlen=7]; a -> d; e, f -> a; x -> y }"),
            "digraph { a -> b [minlen=1]; a -> c [minlen=7]; a -> d [minlen=1]; "
            "e -> a [minlen=1]; f -> a [minlen=2]; x -> y; }",
        )

    def test_fans_only_with_both_flags(self):
        fan = "digraph { a -> b, c -> d }"
        self.assertEqual(
            self.text("unflatten -fl3", fan),
            "digraph { a -> b [minlen=1]; a -> c [minlen=2]; b -> d; c -> d; }",
        )
        self.assertNotIn("minlen", self.text("unflatten -l3", fan))
        self.assertIn("without -l", self.filter("unflatten -f", fan).stderr)

    def test_lone_nodes_are_chained(self):
        self.assertEqual(
            self.text("unflatten -c2", "graph { x -- x; a b c d e }"),
            "graph { x -- x; a -- b [style=invis]; b -- c [style=invis]; d -- e [style=invis]; }",
        )


class Nop(FilterTest):
    def test_it_adds_nothing_and_draws_the_same(self):
        self.assertEqual(
            self.text("nop", "graph{layout=neato a--b} graph{}"),
            "graph { graph [layout=neato]; a -- b; } graph { }",
        )
        source = "digraph { a; node [label=x] b; { c } }"
        drawn = [
            self.sugi("-Tplain", input=text).stdout for text in (source, self.filter("nop", source).stdout)
        ]
        self.assertEqual(*drawn)

    def test_checking_only(self):
        self.assertEqual(self.filter("nop -p a.dot").stdout, "")
        self.assertIn("<stdin>:1:11: syntax error", self.filter("nop -p", "digraph {a-}", code=1).stderr)


class All(FilterTest):
    def test_a_bad_file_does_not_stop_the_others(self):
        for name in "tred", "unflatten", "nop":
            done = self.filter(f"{name} missing.dot a.dot", code=1)
            self.assertIn("can't open missing.dot", done.stderr)
            self.assertIn("a -> b", done.stdout)

    def test_an_output_is_whole_or_stays_and_never_replaces_an_input(self):
        for name, code in ("tred", 1), ("unflatten", 1), ("acyclic", 255):
            self.filter(f"{name} a.dot a.dot -o {name}.dot")
            self.filter(f"{name} -o {name}.dot", "digraph { x } digraph {", code=code)
            self.assertEqual(self.read(f"{name}.dot"), "digraph G {\n\ta -> b;\n}\n" * 2)
            self.assertIn("a.dot", self.filter(f"{name} a.dot -o ./a.dot", code=code).stderr)
            self.assertEqual(self.read("a.dot"), test_command_line.GRAPH)

    def test_flags(self):
        for name in "tred", "unflatten", "nop":
            self.assertIn(f"Usage: {name} ", self.filter(f"{name} -?").stdout)
            self.assertIn(f"{name} version 2.43.0", self.filter(f"{name} -V").stderr)
            self.assertIn("option -Tsvg unrecognized", self.filter(f"{name} -Tsvg", code=1).stderr)
            self.assertIn("(limit: nodes)", self.filter(f"{name} --limit nodes=1 a.dot", code=1).stderr)
            drawing = {"SUGI_FLAGS": "-Gtheme=dark -qv -Tsvg --like none"}
            self.assertEqual(self.text(f"{name} a.dot", "", env=drawing), "digraph G { a -> b; }")
        self.assertIn("-l takes a whole number", self.filter("unflatten -l x", code=1).stderr)

    def test_a_long_cycle_needs_no_deep_stack(self):
        ring = [(node, (node + 1) % 100_000) for node in range(100_000)]
        self.assertEqual(self.filter("tred", digraph([*ring, (5, 70_000)])).stdout.count("->"), 100_000)
        self.assertIn("\t0 -> 99999;", self.filter("acyclic", digraph(ring), code=1).stdout)
