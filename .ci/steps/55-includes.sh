# shellcheck shell=bash
# packages: libarmnn-dev doxygen chromium clang
python3 -m unittest discover -s tests/compat/includes
need_node
node --test tests/compat/includes/site.test.js
