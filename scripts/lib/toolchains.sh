# shellcheck shell=bash
# Node.js, the npm packages and Emscripten. Source this file from the checkout's root.
# What Debian 12 has too old comes from conda-forge, into a cache that all checkouts share.

toolchain_cache=${SUGI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sugi}

# need_conda FOLDER PACKAGE...: installs the packages in that folder of the cache, once.
need_conda() {
  local prefix=$toolchain_cache/$1
  shift
  [ -e "$prefix/.complete" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "sugi: $* must come from conda-forge. Install micromamba, then run this again." >&2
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
  cmp -s package-lock.json node_modules/.installed-lock.json && return
  echo "sugi: installing the npm packages of package-lock.json in node_modules" >&2
  npm ci --loglevel error >&2 && cp package-lock.json node_modules/.installed-lock.json
}

# Puts em++ on PATH, with its own Python and Node.js: call this in a subshell.
need_emscripten() {
  need_conda emscripten-4.0.9 emscripten=4.0.9 || return
  # The binaryen that this Emscripten pins cannot read the features that it emits.
  need_conda binaryen-121 binaryen=121 || return
  export PATH=$toolchain_cache/emscripten-4.0.9/bin:$PATH
  export EM_BINARYEN_ROOT=$toolchain_cache/binaryen-121
}
