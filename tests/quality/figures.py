"""Measures a set of graphs through the program and its output alone."""

import cmath
import math
import platform
import re
import subprocess
from pathlib import Path

from crossings import EDGE, NAME, count_crossings, pieces_of
from outputs import SUGI

NODE = re.compile(rf"^node ({NAME}) (\S+) (\S+)", re.MULTILINE)


def run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"{' '.join(command)} exited with {done.returncode}: {done.stderr}")
    return done


def command_lines(cases, folder):
    """Writes the set's files, and returns the arguments of the runs that draw them."""
    files = [f"{index}.dot" for index in range(len(cases.graphs))]
    for file, graph in zip(files, cases.graphs):
        Path(folder, file).write_text(graph)
    for file, graph in zip(files, cases.earlier):
        Path(folder, f"{file}.old").write_text(graph)
        run([SUGI, *cases.flags, "-Tjson0", "-Tplain", "-O", f"{file}.old"], folder)
    if cases.earlier:
        return [[*cases.flags, "--like", f"{file}.old.json0", file] for file in files]
    return [[*cases.flags, *files]]


def measure_drawing(plain):
    """Lengths are in inches. Bends are the edges' total turning, in right angles."""
    width, height = map(float, plain.split()[2:4])
    length = turning = 0
    for count, rest in EDGE.findall(plain):
        steps = [end - start for start, end in pieces_of(int(count), rest)]
        length += sum(map(abs, steps))
        steps = [step for step in steps if abs(step) > 0.005]  # a shorter one's direction is rounding noise
        turning += sum(abs(cmath.phase(after / before)) for before, after in zip(steps, steps[1:]))
    bends = turning / (math.pi / 2)
    return {"crossings": count_crossings(plain), "length": length, "bends": bends, "area": width * height}


def distance_moved(before, after):
    """Of all nodes that both drawings have, apart from a shift of the whole."""
    old, new = ({n: complex(float(x), float(y)) for n, x, y in NODE.findall(p)} for p in (before, after))
    moves = [new[name] - old[name] for name in old]
    shift = sum(moves) / len(moves)
    return sum(abs(move - shift) for move in moves)


def measure_pictures(cases, folder):
    for arguments in command_lines(cases, folder):
        run([SUGI, "-j1", "-Tplain", "-O", *arguments], folder)
    totals = {}
    for index in range(len(cases.graphs)):
        plain = Path(folder, f"{index}.dot.plain").read_text()
        figures = measure_drawing(plain)
        if cases.earlier:
            figures["moved"] = distance_moved(Path(folder, f"{index}.dot.old.plain").read_text(), plain)
        for name, value in figures.items():
            totals[name] = totals.get(name, 0) + value
    return {name: round(value, 1) for name, value in totals.items()}


def count_instructions(cases, folder):
    """In millions, from DOT to SVG on one thread."""
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"]
    total = 0
    for arguments in command_lines(cases, folder):
        run([*valgrind, SUGI, "-j1", "-Tsvg", "-O", *arguments], folder)
        total += int(re.search(r"^summary: (\d+)", Path(folder, "counts").read_text(), re.MULTILINE)[1])
    return round(total / 1e6, 1)


def toolchain():
    """What built the program. Instruction counts of different compilers cannot be compared."""
    notes = subprocess.run(["readelf", "-p", ".comment", SUGI], capture_output=True, text=True).stdout
    found = re.search(r"(clang) version (\d+)", notes) or re.search(r"(GCC): \(.*\) (\d+)", notes)
    return f"{' '.join(found.groups()) if found else 'an unknown compiler'} on {platform.machine()}"
