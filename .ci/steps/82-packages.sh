# shellcheck shell=bash
# packages: chromium
# only: full
scripts/package
need_node
node --test tests/compat/packages/packages.test.js
PYTHONPATH=tests/compat/packages python3 -m unittest test_reproducible
