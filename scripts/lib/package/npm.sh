# shellcheck shell=bash
# The npm packages: sugi, sugi-dot, and one around each platform's program. It needs scripts/lib/toolchains.sh.

# npm_platform PLATFORM: scripts/package's name for it, in Node's words.
npm_platform() { sed 's/windows/win32/; s/macos/darwin/; s/x86_64/x64/; s/aarch64/arm64/' <<<"$1"; }

# stage_npm_native FOLDER PLATFORM PROGRAM
stage_npm_native() {
  local file=sugi
  cp -r packaging/npm/native "$1"
  install -m 644 LICENSE THIRD_PARTY.md "$1"
  install -D -m 644 -t "$1/fonts" fonts/LICENSE-*.txt
  if [[ $2 == win32-* ]]; then
    file=sugi.exe
    install -m 644 /usr/share/doc/mingw-w64-common/copyright "$1/LICENSE-mingw-w64.txt"
  fi
  install -D "$3" "$1/bin/$file"
  npm pkg set --prefix "$1" "name=sugi-$2" "os[0]=${2%-*}" "cpu[0]=${2#*-}"
}

# stage_npm_dot FOLDER: each name has a file of its own, since npm's commands on Windows are not links.
stage_npm_dot() {
  local script
  cp -r packaging/npm/dot "$1"
  install -m 644 LICENSE "$1"
  for script in $(node -p 'Object.values(require("./packaging/npm/dot/package.json").bin).join(" ")'); do
    printf '#!/usr/bin/env node\nimport "sugi/command";\n' | install -D /dev/stdin "$1/$script"
  done
}

# pack_built_npm OUT_FOLDER [PLATFORM=PROGRAM...]: as pack_npm, from what build-wasm/npm holds now.
pack_built_npm() (
  set -euo pipefail
  out=$1
  shift
  staged=$(mktemp -d)
  trap 'rm -rf "$staged"' EXIT
  version=$(node -p 'require("./build-wasm/npm/package.json").version')
  cp -r build-wasm/npm "$staged/sugi"
  stage_npm_dot "$staged/dot"
  npm pkg set --prefix "$staged/dot" "dependencies.sugi=$version"
  for pair; do
    platform=${pair%%=*}
    case $platform in
      linux-x64 | linux-arm64 | win32-x64 | darwin-arm64 | darwin-x64) ;;
      *) echo "sugi: there is no npm package for the platform $platform" >&2 && exit 2 ;;
    esac
    stage_npm_native "$staged/$platform" "$platform" "${pair#*=}"
    npm pkg set --prefix "$staged/sugi" "optionalDependencies.sugi-$platform=$version"
  done
  for folder in "$staged"/*; do
    npm pkg set --prefix "$folder" "version=$version"
  done
  # npm fixes the order, times and owners of a tarball's files, but not their modes.
  chmod -R u=rwX,go=rX "$staged"
  mkdir -p "$out"
  npm pack "$staged"/* --pack-destination "$out" --loglevel error >/dev/null
)

# pack_npm OUT_FOLDER [PLATFORM=PROGRAM...]: writes all tarballs. PLATFORM is in Node's words, such as linux-x64,
# and PROGRAM is stripped. The package sugi depends on those platforms alone.
pack_npm() {
  build_wasm_with_command || return
  pack_built_npm "$@"
}
