# shellcheck shell=bash disable=SC2154
# The command line as WebAssembly: the program's own tests, the same bytes in all formats, and the npm packages.
# packages: chromium fonts-dejavu-core
# only: full
build_wasm_with_command
build_playground
need_node_modules tests/compat/madge
need_conda nodejs-18 nodejs=18
export WEBASSEMBLY=1
node --test tests/compat/javascript/cli.test.js tests/compat/madge/npm.test.js tests/releases/npm.test.js

# No native package lies near this copy. The tests of the program give it no PATH to find Node on.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r build-wasm/npm/. "$copy"
command=$copy/command/sugi.js
sed -i "1c #!$(command -v node)" "$command"
SUGI=$command XDG_CACHE_HOME=$copy python3 -m unittest discover -s tests/cli
export FORMATS='svg cmapx json xdot png jpg gif pdf eps svgz'
OTHER="$toolchain_cache/nodejs-18/bin/node $command" node --test tests/compat/same_bytes/*.test.js
