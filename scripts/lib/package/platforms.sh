# shellcheck shell=bash disable=SC2154 # scripts/package sets $stage and $native
# Compiles each platform once, in build-PLATFORM, and installs it in $stage/PLATFORM for all kinds of package.
# build/ is not used, since its options are the developer's.

# shellcheck disable=SC2034 # for the archive and the wheel
windows_notice=/usr/share/doc/mingw-w64-common/copyright

# program_of PLATFORM: the path of its stripped program.
program_of() {
  if [[ $1 == windows-* ]]; then echo "$stage/$1/bin/sugi.exe"; else echo "$stage/$1/bin/sugi"; fi
}

# install_linux PLATFORM FOLDER OPTION...: these options move files, and so compile nothing again.
install_linux() {
  local log
  configure "build-$1" "${@:3}"
  log=$(ninja -C "build-$1" build.ninja) || fail "$log"
  build "build-$1" all
  meson install -C "build-$1" --no-rebuild --strip --quiet --destdir "$2"
}

build_linux() {
  local options=(-Dtests=disabled -Dstatic_cli=enabled)
  if [ "$1" = "$native" ]; then
    configure "build-$1" "${options[@]}"
  else
    need_packages g++-aarch64-linux-gnu
    configure_cross "build-$1" aarch64-linux "${options[@]}"
  fi
  install_linux "$1" "$stage/$1" -Dprefix=/ -Dbindir=bin -Dlibdir=lib -Dincludedir=include -Ddatadir=share \
    -Dmandir=share/man -Dpkgconfig.relocatable=true
}

# Links need privileges on Windows, so dot.exe is a copy. --dot-path makes the other names in the cache.
build_windows() {
  need_packages g++-mingw-w64-x86-64-posix
  configure_cross "build-$1" x86_64-windows -Dtests=disabled -Dstatic_cli=enabled
  build "build-$1" sugi.exe
  install -D -s --strip-program=x86_64-w64-mingw32-strip "build-$1/sugi.exe" "$(program_of "$1")"
  install -D "$(program_of "$1")" "$stage/$1/libexec/sugi/dot.exe"
}

build_macos() (
  # Debian's Meson does not know zig's linker.
  need_conda zig-0.15.2 zig=0.15.2 meson
  PATH=$toolchain_cache/zig-0.15.2/bin:$PATH
  export ZIG_GLOBAL_CACHE_DIR=$toolchain_cache/zig-cache
  configure_cross "build-$1" "${1#macos-}-macos" -Dtests=disabled -Dstatic_cli=disabled
  build "build-$1" sugi
  install -D "build-$1/sugi" "$(program_of "$1")"
  cp -a "$stage/$native"/{libexec,share} "$stage/$1"
)

# build_platform PLATFORM: the native one comes first.
build_platform() { "build_${1%%-*}" "$1"; }
