# shellcheck shell=bash
# Where there is no apt: takes the missing tools from conda-forge, or names them. It must run in macOS's Bash 3.

# describe_package DEBIAN_NAME: prints the name that people know, its packages in conda-forge, and a probe for it.
describe_package() {
  case $1 in
    g++) echo "a C++20 compiler|cxx-compiler$([ "$(uname)" != Linux ] || echo ' binutils')|has_header - span" ;;
    meson) echo 'Meson|meson|command -v meson' ;;
    ninja-build) echo 'Ninja|ninja|command -v ninja' ;;
    pkg-config | git | shellcheck | black | flake8 | mypy | valgrind) echo "$1|$1|command -v $1" ;;
    zopfli) echo 'Zopfli||command -v zopfli' ;;
    python3) echo 'Python 3|python|command -v python3' ;;
    clang-format | clang-tidy) echo "$1|clang-tools|command -v $1" ;;
    libeigen3-dev) echo 'Eigen|eigen|has_header eigen3 Eigen/Core' ;;
    nlohmann-json3-dev) echo 'nlohmann-json|nlohmann_json|has_header nlohmann_json nlohmann/json.hpp' ;;
    libutfcpp-dev) echo 'utfcpp|utfcpp|has_header - utf8.h' ;;
    libfast-float-dev) echo 'fast_float|fast_float|has_header - fast_float/fast_float.h' ;;
    libstb-dev) echo 'stb||has_stb' ;;
    # Version 2 is headers alone, and so suits any compiler.
    catch2) echo 'Catch2|catch2=2|pkg-config --exists catch2' ;;
    *) return 1 ;;
  esac
}

# has_header PKG_CONFIG_NAME HEADER: the name is - for a library that has none.
has_header() {
  local flags=''
  [ "$1" = - ] || flags=$(pkg-config --cflags "$1") || return
  # shellcheck disable=SC2086 # both may be several words
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$2" | ${CXX:-c++} -std=c++20 $flags -E -x c++ -
}

has_stb() { has_header stb stb_truetype.h || has_header - stb_truetype.h; }

# missing_packages DEBIAN_NAME...: prints the descriptions of those whose probe fails.
missing_packages() {
  local package description
  for package; do
    description=$(describe_package "$package") || continue
    ${description##*|} >/dev/null 2>&1 </dev/null || echo "$description"
  done
}

use_tools_in() {
  [ -d "$1/conda-meta" ] && [[ :$PATH: != *":$1/bin:"* ]] || return 0
  export PATH=$1/bin:$PATH
  export PKG_CONFIG_PATH=$1/share/pkgconfig:$1/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
  export CPLUS_INCLUDE_PATH=$1/include${CPLUS_INCLUDE_PATH:+:$CPLUS_INCLUDE_PATH}
}

# name_missing DESCRIPTIONS
name_missing() {
  local name conda probe absent='' unknown='' installable='' can_look=1
  [[ $1 != *'C++20 compiler|'* && $1 != *'pkg-config|'* ]] || can_look=''
  while IFS='|' read -r name conda probe; do
    if [[ -z $can_look && $probe != command* && $name != *compiler ]]; then unknown+=", $name"; else absent+=", $name"; fi
    installable+=$conda
  done <<<"$1"
  echo "sugi: install these and run this again: ${absent#, }"
  [ -z "$unknown" ] || echo "      Without them there is no telling whether these are installed: ${unknown#, }"
  [[ -z $installable ]] || command -v micromamba >/dev/null ||
    echo "      With micromamba on PATH, this script takes them from conda-forge."
  [[ $1 != *'stb|'* ]] ||
    echo "      conda-forge lacks stb. Install your system's package, or add a folder of its headers to CPLUS_INCLUDE_PATH."
}

# need_packages_without_apt PREFIX DEBIAN_NAME...: installs in that folder, and puts it on the search paths.
need_packages_without_apt() {
  local prefix=$1 package missing wanted unchecked='' verb=create
  shift
  for package; do
    describe_package "$package" >/dev/null || unchecked+=" $package"
  done
  [ -z "$unchecked" ] || echo "sugi: this also needs what Debian calls:$unchecked" >&2

  use_tools_in "$prefix"
  missing=$(missing_packages "$@")
  read -ra wanted <<<"$(cut -d '|' -f 2 <<<"$missing" | tr '\n' ' ')"
  if [ ${#wanted[@]} -gt 0 ] && command -v micromamba >/dev/null; then
    echo "sugi: installing ${wanted[*]} from conda-forge in $prefix" >&2
    [ ! -d "$prefix/conda-meta" ] || verb=install
    micromamba $verb --quiet --yes --prefix "$prefix" --channel conda-forge "${wanted[@]}" </dev/null >&2 || return
    use_tools_in "$prefix"
    missing=$(missing_packages "$@")
  fi
  [ -n "$missing" ] || return 0
  name_missing "$missing" >&2
  return 1
}
