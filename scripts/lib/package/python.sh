# shellcheck shell=bash disable=SC2154 # scripts/package sets $stage and $out
# The Python package sugi-dot: its source package, and a wheel around each platform's program.

# Sets $packaging_python. Debian 12's tools are too old for the licence fields of pyproject.toml.
need_packaging_python() {
  need_conda python-packaging python=3.13 hatchling python-build twine pip
  packaging_python=$toolchain_cache/python-packaging/bin/python
}

# wheel_tags PLATFORM. A static program needs no C library, so one wheel serves glibc and musl.
wheel_tags() {
  local cpu=${1#*-}
  case $1 in
    linux-*) echo "manylinux2014_$cpu.manylinux_2_17_$cpu.musllinux_1_1_$cpu" ;;
    macos-*) echo "macosx_11_0_$cpu" ;; # as in cross/*-macos.ini
    windows-*) echo win_amd64 ;;
  esac
}

# pack_python PLATFORM...
pack_python() {
  need_packaging_python
  local platform notice build=("$packaging_python" -B -m build --quiet --no-isolation --outdir "$out")
  "${build[@]}" --sdist >&2
  for platform; do
    notice=''
    [[ $platform != windows-* ]] || notice=$windows_notice
    SUGI_WHEEL_PROGRAM=$(program_of "$platform") SUGI_WHEEL_PLATFORM=$(wheel_tags "$platform") \
      SUGI_WHEEL_NOTICE=$notice "${build[@]}" --wheel >&2
  done
  "$packaging_python" -m twine --no-color check --strict "$out"/sugi_dot-* >&2
}
