# shellcheck shell=bash
# The SVGs in docs/pictures are what sugi draws today.
scripts/pictures --check
