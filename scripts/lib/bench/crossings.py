"""Counts the crossings of a drawing in dot's plain format."""
import re
from collections import defaultdict
from typing import Iterator

Piece = tuple[complex, complex]  # points are complex numbers, in inches

NAME = r'(?:"(?:[^"\\]|\\.)*"|\S+)'
EDGE = re.compile(rf"^edge {NAME} {NAME} (\d+) (.*)", re.MULTILINE)
PIECES_OF_CUBIC = 6
CELL = 0.5


def pieces_of(count: int, rest: str) -> Iterator[Piece]:
    numbers = [float(word) for word in rest.split()[: 2 * count]]
    points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2])]
    for first in range(0, count - 3, 3):
        a, b, c, d = points[first : first + 4]
        # A straight cubic stays whole: a cut could fall just where another edge crosses it.
        if all(abs(((inner - a) * (d - a).conjugate()).imag) < 1e-9 for inner in (b, c)):
            yield a, d
            continue
        shares = (step / PIECES_OF_CUBIC for step in range(PIECES_OF_CUBIC + 1))
        line = [a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3 for t in shares]
        yield from zip(line, line[1:])


def straddles(piece: Piece, line: Piece) -> bool:
    turn = (line[1] - line[0]).conjugate()
    return ((piece[0] - line[0]) * turn).imag * ((piece[1] - line[0]) * turn).imag < 0


def cells_under(piece: Piece) -> Iterator[tuple[int, int]]:
    a, b = piece[0] / CELL, piece[1] / CELL
    for x in range(int(min(a.real, b.real)), int(max(a.real, b.real)) + 1):
        for y in range(int(min(a.imag, b.imag)), int(max(a.imag, b.imag)) + 1):
            yield x, y


def count_crossings(drawing: str) -> int:
    earlier: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    crossings = 0
    for count, rest in EDGE.findall(drawing):
        pieces = list(pieces_of(int(count), rest))
        for piece in pieces:
            near = {other for cell in cells_under(piece) for other in earlier[cell]}
            crossings += sum(straddles(piece, other) and straddles(other, piece) for other in near)
        for piece in pieces:
            for cell in cells_under(piece):
                earlier[cell].append(piece)
    return crossings
