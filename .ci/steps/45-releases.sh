# shellcheck shell=bash
# Programs, command lines and stored files of earlier releases. The javascript step has their npm calls and links.
# packages: gcc cmake
PYTHONPATH=tests/support python3 -m unittest discover -s tests/releases
