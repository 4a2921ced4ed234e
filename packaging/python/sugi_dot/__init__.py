"""Draws graphs in the DOT language with the sugi program that this package installs."""

from __future__ import annotations

import functools
import os
import subprocess
import warnings
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

__all__ = ["RenderError", "RenderWarning", "program_path", "render"]
__version__: str = metadata.version("sugi-dot")


class RenderError(Exception):
    """The graph could not be drawn whole. `output` has what was drawn all the same, if anything."""

    def __init__(self, message: str, output: bytes = b"") -> None:
        super().__init__(message)
        self.output = output


class RenderWarning(UserWarning):
    """The graph was drawn, but sugi had something to say of it."""


@functools.cache
def program_path() -> Path:
    """The absolute path of this package's `sugi`, whether or not it is on PATH. `dot` lies beside it."""
    name = "sugi.exe" if os.name == "nt" else "sugi"
    # `pip install --target` moves the scripts to here after it has recorded their paths.
    in_target = Path(__file__).parents[1] / "bin" / name
    recorded = [Path(file.locate()) for file in metadata.files("sugi-dot") or [] if file.name == name]
    for path in in_target, *recorded:
        if path.is_file():
            return path.resolve()
    raise FileNotFoundError(f"{name} is missing from the package sugi-dot; install that again")


def render(
    source: str | bytes,
    format: str = "svg",
    *,
    flags: Sequence[str] = (),
    cwd: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
) -> bytes:
    """Draws DOT text, and returns the bytes of the picture.

    `flags` are those of the command line, such as "-Grankdir=LR". Images are found from `cwd`.
    Raises RenderError, or subprocess.TimeoutExpired after `timeout` seconds.
    """
    if isinstance(flags, str):
        raise TypeError(f"flags is a list, such as [{flags!r}]")
    done = subprocess.run(
        [program_path(), "-T", format, *flags],
        input=source.encode() if isinstance(source, str) else source,
        capture_output=True,
        cwd=cwd,
        timeout=timeout,
    )
    messages = done.stderr.decode(errors="replace").rstrip()
    if done.returncode != 0:
        raise RenderError(messages or f"sugi ended with status {done.returncode}", done.stdout)
    if messages:
        warnings.warn(messages, RenderWarning, stacklevel=2)
    return done.stdout
