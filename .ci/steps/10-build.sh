# shellcheck shell=bash
# The optimised build that the later steps use, with warnings as errors.
# packages: catch2
configure build -Dwerror=true
ninja -C build
