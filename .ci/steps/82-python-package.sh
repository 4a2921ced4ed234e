# shellcheck shell=bash
# The wheel with Sphinx and other callers of dot; pip's build from the source package and from git.
# packages: python3-venv python3-sphinx python3-graphviz python3-pydot python3-diagrams mypy
# only: full
scripts/package python
. scripts/lib/package/python.sh
need_packaging_python
export PACKAGING_PYTHON=$packaging_python
cd tests/compat/packages || exit
/usr/bin/python3 -m unittest test_wheel test_source_package
