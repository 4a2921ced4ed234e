# shellcheck shell=bash
# The optimised build that the later steps use, with warnings as errors, and the README's first command.
# packages: catch2
configure build -Dwerror=true -Dtests=enabled
meson compile -C build sugi:executable sugi:shared_library
scripts/sugi -Tsvg examples/includes.dot | grep '<svg '
