# shellcheck shell=bash
# packages: plantuml fonts-dejavu-core libharfbuzz0b
PYTHONPATH=tests/support python3 -m unittest discover -s tests/compat/plantuml
