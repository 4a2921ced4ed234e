# shellcheck shell=bash
python3 -m unittest discover -s tests/cli
