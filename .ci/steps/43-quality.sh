# shellcheck shell=bash
# Crossings, length, bends, area and instructions against stored figures.
# packages: valgrind binutils
scripts/quality
