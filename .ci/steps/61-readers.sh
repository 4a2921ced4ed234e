# shellcheck shell=bash
# packages: python3-pydot python3-networkx xdot
PYTHONPATH=tests/support /usr/bin/python3 -m unittest discover -s tests/compat/readers
