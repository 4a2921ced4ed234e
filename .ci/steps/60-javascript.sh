# shellcheck shell=bash
# packages: chromium firefox-esr fonts-dejavu-core
# Builds the npm package and the playground, and tests them in Node and Chromium, and the playground in Firefox too.
build_wasm
build_playground
OTHER="$PWD/build-wasm/npm/lib/cli.js" node --test tests/compat/{javascript,same_bytes,playground}/*.test.js tests/releases/*.test.js
IN_FIREFOX=1 node --test tests/compat/playground/*.test.js
