# shellcheck shell=bash
# The installed library through pkg-config and CMake, and its reference.
# With --full also a fresh clone, and use as a Meson subproject.
# packages: gcc cmake doxygen groff-base
python3 -m unittest discover -s tests/install
