# shellcheck shell=bash
# Every format read back, and against the others.
# packages: poppler-utils ghostscript
PYTHONPATH=tests/support python3 -m unittest discover -s tests/compat/formats
