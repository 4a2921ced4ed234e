# shellcheck shell=bash
# packages: chromium fonts-dejavu-core
# shellcheck disable=SC2154
# The npm package inside other programs: old Node, Jest, d3-graphviz, and the pages of examples/web.
build_wasm
need_conda nodejs-18 nodejs=18
for folder in examples/web tests/compat/embedding; do
  need_node_modules "$folder"
  rm -rf "$folder/node_modules/sugi"
  cp -r build-wasm/npm "$folder/node_modules/sugi"
done
npx tsc --project examples/web
OLDEST_NODE=$toolchain_cache/nodejs-18/bin/node node --test tests/compat/embedding/*.test.js
node tests/bench/layout_peers.js 30
