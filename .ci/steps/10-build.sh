# shellcheck shell=bash
# The optimised build that the later steps use, with warnings as errors.
# packages: catch2
configure build -Dwerror=true
# The unit suites run in the sanitized build, so only --full also builds and runs them here.
meson compile -C build sugi:executable sugi:shared_library
[ -z "$FULL" ] || scripts/test
