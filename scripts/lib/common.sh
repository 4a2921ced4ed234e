# shellcheck shell=bash
# What the scripts share: installing packages and building. Source this file from the checkout's root.

. scripts/lib/without_apt.sh

# For what comes from conda-forge. All checkouts share it.
toolchain_cache=${SUGI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sugi}

build_packages=(g++ meson ninja-build pkg-config libeigen3-dev libstb-dev nlohmann-json3-dev libutfcpp-dev libfast-float-dev)

# need_packages PACKAGE...: installs those that are missing, and says so. The names are Debian's.
need_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    need_packages_without_apt "$toolchain_cache/tools" "$@"
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Abbrev}${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $installed$'\n' == *"ii $package"$'\n'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "sugi: packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "sugi: installing with apt-get: ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update </dev/null >&2 && "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure FOLDER [OPTION...]: sets up a build folder. One that is there already gets the -D options.
configure() {
  local folder=$1 command=(setup "$@") option log
  if [ -f "$folder/build.ninja" ]; then
    command=(configure "$folder")
    for option; do
      [[ $option != -D* ]] || command+=("$option")
    done
    [ ${#command[@]} -gt 2 ] || return 0
  fi
  if ! log=$(meson "${command[@]}" 2>&1); then
    echo "$log" >&2
    return 1
  fi
}

# configure_cross FOLDER TARGET [OPTION...]: sets up a build with cross/TARGET.ini.
# It links the libraries that lie among the system's own headers to where meson.build looks for them.
configure_cross() {
  mkdir -p "$1/headers" && ln -sf /usr/include/{nlohmann,utf8.h,utf8,utf8cpp,fast_float} "$1/headers/" &&
    configure "$1" --cross-file "cross/$2.ini" "${@:3}"
}

# build FOLDER TARGET...: silent if there is nothing to do. It leaves standard input and output alone.
build() {
  local folder=$1
  shift
  [[ $(ninja -C "$folder" -n "$@" 2>&1 </dev/null) == *"no work to do"* ]] && return
  ninja -C "$folder" "$@" </dev/null >&2
}

# Brings the optimised, static build/sugi up to date.
build_sugi() {
  need_packages "${build_packages[@]}" && configure build && build build sugi
}

# configure_sanitized: sets up build-sanitize/, with assertions, AddressSanitizer, UBSan and the fuzz targets.
configure_sanitized() {
  need_packages "${build_packages[@]}" catch2 clang libclang-rt-dev || return
  CXX=clang++ configure build-sanitize -Dbuildtype=custom -Doptimization=1 -Db_ndebug=false -Db_lundef=false \
    -Db_sanitize=address,undefined -Dcpp_args='-gline-tables-only -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS' \
    -Dfuzzers=true -Dtests=enabled
}
