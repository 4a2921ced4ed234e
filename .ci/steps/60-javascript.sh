# shellcheck shell=bash
# packages: chromium fonts-dejavu-core
# Builds the npm package and the playground, and tests them in Node and Chromium, and with --full in Firefox too.
build_wasm
build_playground
node --test tests/compat/{javascript,playground}/*.test.js tests/releases/*.test.js
if [ -n "$FULL" ]; then
  need_packages firefox-esr
  IN_FIREFOX=1 node --test tests/compat/playground/*.test.js
fi
