# shellcheck shell=bash
# The reading features of SVG, in Chromium.
# packages: chromium doxygen fonts-dejavu-core
need_node
node --test tests/compat/svg/*.test.js
