# shellcheck shell=bash
# packages: libarmnn-dev doxygen chromium
python3 -m unittest discover -s tests/compat/includes
