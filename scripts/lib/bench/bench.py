"""Times sugi beside dot, in one run and on the same files, and prints Markdown tables."""
import argparse
import math
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

import families
from crossings import count_crossings

BATCH = 200  # files on one command line
EFFORTS = (0.25, 0.5, 1, 2, 4, 8)


@dataclass
class Cost:
    cpu: float = 0.0
    wall: float = 0.0
    peak_kilobytes: int = 0
    written: dict[str, int] = field(default_factory=dict)  # bytes, by output file
    log: str = ""
    failure: Optional[str] = None

    def cells(self) -> list[str]:
        if self.failure:
            return [self.failure, "", ""]
        return [f"{self.cpu:.3f}", f"{self.wall:.3f}", f"{self.peak_kilobytes / 1024:.1f}"]


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.sugi = os.path.abspath(os.environ["SUGI"])
        self.formats: list[str] = options.formats.split(",")
        self.probe = str(scratch / "probe")
        source = str(Path(__file__).with_name("probe.cpp"))
        static = [] if sys.platform == "darwin" else ["-static"]
        subprocess.run(["c++", "-std=c++17", "-O2", *static, source, "-o", self.probe], check=True)

    def run(self, command: list[str], cost: Cost, status: int = 0) -> None:
        limit = self.options.cpu_limit
        done = subprocess.run(
            [self.probe, "run", str(limit), *command], cwd=self.scratch, capture_output=True, check=True
        )
        ended, cpu, wall, peak = done.stdout.split()
        cost.cpu += float(cpu)
        cost.wall += float(wall)
        cost.peak_kilobytes = max(cost.peak_kilobytes, int(peak))
        cost.log += done.stderr.decode(errors="replace")
        if os.waitstatus_to_exitcode(int(ended)) != status:
            cost.failure = f"over {limit}" if float(cpu) > limit * 0.98 else "failed"

    def draw(self, program: list[str], files: list[str], cost: Cost) -> None:
        self.run([*program, *(f"-T{name}" for name in self.formats), "-O", *files], cost)
        for output in (self.scratch / f"{file}.{name}" for file in files for name in self.formats):
            if output.is_file():
                cost.written[output.name] = output.stat().st_size
                output.unlink()
            else:
                cost.failure = cost.failure or "failed"

    def floor(self, files: list[str], like: Cost, cost: Cost) -> None:
        """Only starts, reads the files and writes as many bytes as another run did."""
        command = [self.probe, "floor"]
        for file in files:
            for index, name in enumerate(self.formats):
                size = like.written.get(f"{file}.{name}", 0)
                command += ["-" if index else file, f"{file}.{name}.floor", str(size)]
        self.run(command, cost)
        for output in self.scratch.glob("*.floor"):
            output.unlink()

    def store(self, contents: list[bytes]) -> list[list[str]]:
        """Writes graphs to the scratch folder, and groups their names into command lines."""
        files = [f"{index}.dot" for index in range(len(contents))]
        for file, content in zip(files, contents):
            (self.scratch / file).write_bytes(content)
        step = 1 if self.options.each else BATCH
        return [files[at : at + step] for at in range(0, len(files), step)]


def named_graphs(source: Path) -> list[tuple[str, bytes]]:
    if source.is_dir():
        named = [
            (path.name, path.read_bytes()) for path in source.iterdir() if path.suffix in (".dot", ".gv")
        ]
    elif not source.exists():
        sys.exit(f"bench: there is no {source}")
    elif tarfile.is_tarfile(source):
        with tarfile.open(source) as archive:
            members = ((member.name, archive.extractfile(member)) for member in archive)
            named = [(name, file.read()) for name, file in members if file and name.endswith((".dot", ".gv"))]
    else:
        named = [(source.name, source.read_bytes())]
    return sorted(named) or sys.exit(f"bench: {source} holds no .dot or .gv file")


def read_graphs(options: argparse.Namespace) -> list[bytes]:
    if options.source is None:
        return [text.encode() for text in families.documentation_build()[:: options.every]]
    return [graph for _, graph in named_graphs(options.source)[:: options.every]]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*cells: str) -> None:
    print_row(*cells)
    print("|" + "---|" * len(cells))


def ratio(numerator: Cost, denominator: Cost, of: Callable[[Cost], float]) -> str:
    if numerator.failure or denominator.failure or not of(denominator):
        return ""
    return f"{of(numerator) / of(denominator):.1f}"


def succeeded(cost: Cost) -> bool:
    if cost.failure:
        print(f"bench: sugi: {cost.failure}\n{cost.log}", file=sys.stderr)
    return not cost.failure


def compare(bench: Bench) -> bool:
    graphs = read_graphs(bench.options)
    ours, theirs, floor = Cost(), Cost(), Cost()
    for files in bench.store(graphs):
        bench.draw([bench.sugi], files, ours)
        bench.draw([bench.options.peer], files, theirs)
        bench.floor(files, ours, floor)
    floor.written = ours.written
    print_head(f"{len(graphs)} graphs", "CPU s", "Wall s", "Peak MB", "Written MB", "Times less CPU than dot")
    for name, cost in (("sugi", ours), ("dot", theirs), ("floor", floor)):
        written = f"{sum(cost.written.values()) / 1e6:.2f}"
        print_row(name, *cost.cells(), written, ratio(theirs, cost, lambda c: c.cpu))
    return succeeded(ours)


def effort_curve(bench: Bench) -> bool:
    batches = bench.store(read_graphs(bench.options))
    print_head("Effort", "CPU s", "Wall s", "Peak MB", "Crossings")
    for effort in EFFORTS:
        cost = Cost()
        crossings = 0
        for files in batches:
            bench.draw([bench.sugi, f"-Geffort={effort}"], files, cost)
            plain = [bench.sugi, f"-Geffort={effort}", "-Tplain", *files]
            drawings = subprocess.run(plain, cwd=bench.scratch, capture_output=True).stdout
            crossings += sum(map(count_crossings, drawings.decode(errors="replace").split("\nstop\n")))
        print_row(effort, *cost.cells(), crossings)
        if not succeeded(cost):
            return False
    return True


def scale(bench: Bench) -> bool:
    growths = "CPU growth", "Memory growth", "Output growth"
    print_head("Family", "Size", "CPU s", "Wall s", "Peak MB", *growths, "dot's CPU s")
    fine = True
    for name in bench.options.families.split(","):
        before = Cost()
        peer_is_out = False
        family, divisor = families.FAMILIES[name]
        for size in (math.ceil(int(text) / divisor) for text in bench.options.sizes.split(",")):
            [files] = bench.store([families.as_graph(family(size)).encode()])
            ours, theirs = Cost(), Cost(failure="not run")
            bench.draw([bench.sugi], files, ours)
            if size <= bench.options.peer_up_to and not peer_is_out:
                theirs = Cost()
                bench.draw([bench.options.peer], files, theirs)
                peer_is_out = bool(theirs.failure)
            growth = (
                ratio(ours, before, lambda c: c.cpu),
                ratio(ours, before, lambda c: c.peak_kilobytes),
                ratio(ours, before, lambda c: sum(c.written.values())),
            )
            print_row(name, f"{size:,}", *ours.cells(), *growth, theirs.cells()[0])
            fine &= succeeded(ours)
            before = ours
    return fine


def trees(bench: Bench) -> bool:
    """Scans a folder and lists its cycles. `scale` has the cost of drawing."""
    print_head("Tree", "Headers", "CPU s", "Wall s", "Peak MB", "CPU growth")
    fine = True
    for name, includes_of in families.TREES.items():
        before = Cost()
        for size in map(int, bench.options.sizes.split(",")):
            folder = bench.scratch / "tree"
            folder.mkdir()
            for header in range(size):
                lines = (f'#include "h{other}.h"\n' for other in includes_of(header, size))
                (folder / f"h{header}.h").write_text("#pragma once\n" + "".join(lines))
            cost = Cost()
            bench.run(
                [bench.sugi, "includes", "tree", "--root", "tree", "--cycles"],
                cost,
                status=int(name == "ring"),
            )
            print_row(name, f"{size:,}", *cost.cells(), ratio(cost, before, lambda c: c.cpu))
            fine &= succeeded(cost)
            before = cost
            shutil.rmtree(folder)
    return fine


def deadlines(bench: Bench) -> bool:
    """How late the library returns when `cancelled` answers true from some moment on."""
    here = Path(__file__).resolve().parent
    library = Path(bench.sugi).with_name("libsugi.a")
    if not library.exists():
        sys.exit(f"bench: --deadline needs the library, {library}")
    driver = bench.scratch / "deadline"
    build = ["c++", "-std=c++20", "-O1", f"-I{here.parents[2]}/include", f"{here}/deadline.cpp", str(library)]
    subprocess.run([*build, "-pthread", "-o", str(driver)], check=True)

    if source := bench.options.source:
        named = named_graphs(source)[:: bench.options.every]
        cases = [(name, graph, format) for name, graph in named for format in bench.formats]
    else:
        cases = [(name, text.encode(), format) for name, (text, format) in families.slow_graphs().items()]
        cases = cases[:: bench.options.every]

    moments: list[float] = bench.options.at
    print_head(
        "Graph", "Format", "Whole s", "Longest s without a poll", *(f"Late s at {at:g}" for at in moments)
    )
    fine = True
    for name, graph, format in cases:
        (bench.scratch / "graph.dot").write_bytes(graph)
        cells: list[str] = []
        for at in [bench.options.cpu_limit, *moments]:
            command = [str(driver), "graph.dot", format, str(at)]
            done = subprocess.run(command, cwd=bench.scratch, capture_output=True, text=True, check=True)
            outcome, took, gap, phase = done.stdout.strip().split(maxsplit=3)
            if outcome not in ("drawn", "cancelled"):
                fine = succeeded(Cost(failure=f"{name}: {outcome}", log=done.stderr))
            if not cells:
                whole = f"{float(took):.2f}" if outcome == "drawn" else outcome
                cells = [whole, f"{float(gap):.3f}, after {phase}"]
            else:
                cells.append(f"{float(took) - at:.3f}" if float(took) > at else "done")
        print_row(name, format, *cells)
    return fine


def seconds(text: str) -> list[float]:
    return [float(word) for word in text.split(",")]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add(
        "source", nargs="?", type=Path, help="a graph, a folder or a tar archive; by default generated graphs"
    )
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--effort", action="store_true", help="show sugi's time and crossings at each effort")
    mode("--scale", action="store_true", help="draw the generated families at growing sizes")
    mode("--trees", action="store_true", help="scan generated folders of headers at growing sizes")
    mode("--deadline", action="store_true", help="show how late the library meets a deadline")
    add("--each", action="store_true", help="one process for each file, not batches")
    add("--every", type=positive, default=1, metavar="N", help="take every Nth file")
    add("--formats", default="svg,cmapx", help="default: %(default)s")
    add("--peer", default="dot", help="the program to compare with")
    add("--cpu-limit", type=positive, default=300, metavar="SECONDS", help="of one process (%(default)s)")
    add("--families", default=",".join(families.FAMILIES), help="for --scale; default: %(default)s")
    add("--sizes", help="default: 1000,10000,100000 for --scale, and 300,3000,30000 for --trees")
    add("--peer-up-to", type=int, default=1000, metavar="SIZE", help="for --scale; default: %(default)s")
    add("--at", type=seconds, default="0.1,0.3,1", metavar="SECONDS", help="for --deadline (%(default)s)")
    options = parser.parse_args()
    options.sizes = options.sizes or ("300,3000,30000" if options.trees else "1000,10000,100000")
    if unknown := set(options.families.split(",")) - set(families.FAMILIES):
        parser.error(f"no family is named {', '.join(sorted(unknown))}")
    if not re.fullmatch(r"[1-9]\d*(,[1-9]\d*)*", options.sizes):
        parser.error("--sizes takes whole numbers with commas between them")
    options.peer = os.path.abspath(shutil.which(options.peer) or parser.error(f"no program {options.peer}"))
    return options


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        modes = {"scale": scale, "trees": trees, "effort": effort_curve, "deadline": deadlines}
        measure = next((mode for name, mode in modes.items() if getattr(options, name)), compare)
        return 0 if measure(Bench(options, Path(scratch))) else 1


if __name__ == "__main__":
    sys.exit(main())
