# shellcheck shell=bash
# The library in the Linux archive, and the script of the GitHub Action.
# packages: gcc cmake curl
# only: full
scripts/package archives
PYTHONPATH=tests/compat/packages python3 -m unittest test_archive test_action
