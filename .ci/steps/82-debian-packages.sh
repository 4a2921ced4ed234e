# shellcheck shell=bash
# The Debian packages under lintian, and in a throw-away root.
# packages: gcc lintian mmdebstrap
# only: full
scripts/package debian
PYTHONPATH=tests/compat/packages python3 -m unittest test_debian
