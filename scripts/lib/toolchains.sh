# shellcheck shell=bash
# Node.js, the npm packages and Emscripten. Source this file from the checkout's root.
# What Debian 12 has too old comes from conda-forge, into a cache that all checkouts share.

. scripts/lib/common.sh

# need_conda FOLDER PACKAGE...: installs the packages in that folder of the cache, once.
need_conda() {
  local prefix=$toolchain_cache/$1
  shift
  [ -e "$prefix/.complete" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "sugi: $* must come from conda-forge, but micromamba is not on PATH." >&2
    echo "      Install it (one static program, from the Mamba project), then run this again." >&2
    return 1
  fi
  echo "sugi: installing $* from conda-forge in $prefix" >&2
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2 && touch "$prefix/.complete"
}

node_is_recent() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b < 2019 ? 1 : 0)' \
    2>/dev/null
}

# Puts Node.js 20.19 or later on PATH and brings node_modules up to date with the lock file.
need_node() {
  if ! node_is_recent || ! command -v npm >/dev/null; then
    need_conda nodejs nodejs || return
    export PATH=$toolchain_cache/nodejs/bin:$PATH
  fi
  need_node_modules .
}

# need_node_modules FOLDER: brings that folder's node_modules up to date with its lock file.
need_node_modules() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed-lock.json" && return
  echo "sugi: installing the npm packages of $1/package-lock.json" >&2
  npm ci --prefix "$1" --loglevel error >&2 && cp "$1/package-lock.json" "$1/node_modules/.installed-lock.json"
}

# Puts em++ on PATH.
need_emscripten() {
  need_conda emscripten-4.0.9 emscripten=4.0.9 || return
  # The binaryen that this Emscripten pins cannot read the features that it emits.
  need_conda binaryen-121 binaryen=121 || return
  emscripten=$toolchain_cache/emscripten-4.0.9/lib/emscripten-4.0.9
  export PATH=$emscripten:$PATH
  export EM_BINARYEN_ROOT=$toolchain_cache/binaryen-121
}

# Brings the npm package in build-wasm/npm up to date, all but the command line's module.
build_wasm() {
  need_packages "${build_packages[@]}" python3 zopfli && need_node && need_emscripten || return
  configure_cross build-wasm wasm32 && build build-wasm src/wasm/sugi.wasm || return
  rm -rf build-wasm/js
  npx tsc --project src/wasm --outDir build-wasm/js >&2 &&
    node build-wasm/js/assemble.js build-wasm/src/wasm/sugi.wasm "$emscripten" build-wasm/npm
}

# The same with that module, which takes minutes more.
build_wasm_with_command() {
  build_wasm && build build-wasm src/wasm/module.js && cp build-wasm/src/wasm/module.{js,wasm} build-wasm/npm/command/
}

# Writes the playground to build-wasm/playground, from the package that build_wasm made.
build_playground() {
  npx vite build playground --logLevel error >&2 && cp -r build-wasm/npm/licenses build-wasm/playground/
}
