# shellcheck shell=bash
# The installed library through pkg-config and CMake, its reference, and what the scripts say without apt.
# With --full also a fresh clone, use as a Meson subproject, and a build with conda-forge's tools.
# packages: gcc cmake doxygen groff-base
python3 -m unittest discover -s tests/install
