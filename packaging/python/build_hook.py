"""Puts the native program in the wheel's scripts folder, under each of its names.

It is compiled here, unless scripts/package passes one in these variables:
  SUGI_WHEEL_PROGRAM   the program
  SUGI_WHEEL_PLATFORM  its platform tags, joined by dots
  SUGI_WHEEL_NOTICE    the licence of a runtime that is linked into it, if that has one
"""

import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Only the programs that sugi replaces in full, since these hide Graphviz's.
NAMES = ["sugi", "dot", "acyclic", "nop", "tred", "unflatten"]

REQUIREMENTS = """\
To build sugi-dot from source you need a C++20 compiler, pkg-config, and the headers of Eigen, stb,
nlohmann-json, utfcpp and fast_float. On Debian and Ubuntu:
  apt-get install g++ pkg-config libeigen3-dev libstb-dev nlohmann-json3-dev libutfcpp-dev libfast-float-dev\
"""


def compile_program(source: str, folder: Path) -> Path:
    options = ["-Dtests=disabled", "--strip", "--prefix", str(folder / "installed")]
    build = str(folder / "build")
    try:
        subprocess.run(["meson", "setup", build, source, *options], check=True)
    except FileNotFoundError:
        raise SystemExit("Building sugi-dot without pip's isolation needs meson and ninja on PATH.") from None
    except subprocess.CalledProcessError:
        raise SystemExit(f"Meson's error above names what is missing.\n{REQUIREMENTS}") from None
    subprocess.run(["meson", "install", "--quiet", "-C", build], check=True)
    (program,) = folder.glob("installed/bin/sugi*")
    return program


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary by version
    def dependencies(self) -> list[str]:
        return [] if "SUGI_WHEEL_PROGRAM" in os.environ else ["meson", "ninja"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        folder = Path(self.scratch.name)
        if "SUGI_WHEEL_PROGRAM" in os.environ:
            program, platform = Path(os.environ["SUGI_WHEEL_PROGRAM"]), os.environ["SUGI_WHEEL_PLATFORM"]
        else:
            program = compile_program(self.root, folder)
            platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")

        # A wheel cannot hold links, and a launcher would take longer to start than a graph takes to draw.
        for name in NAMES:
            copy = folder / (name + program.suffix)
            copy.write_bytes(program.read_bytes())
            copy.chmod(0o755)
            build_data["shared_scripts"][str(copy)] = copy.name
        if notice := os.environ.get("SUGI_WHEEL_NOTICE"):
            build_data["extra_metadata"][notice] = "LICENSE-runtime.txt"
        build_data.update(tag=f"py3-none-{platform}", pure_python=False)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
