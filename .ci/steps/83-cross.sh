# shellcheck shell=bash
# packages: qemu-user wine wine64 unzip llvm lintian
# only: full
# The programs in the aarch64 and Windows archives must write the native program's bytes.
scripts/package --cross
PACKAGE_ARGUMENTS=--cross PYTHONPATH=tests/compat/packages python3 -m unittest test_cross test_reproducible
need_node

unpacked=$(mktemp -d)
export WINEPREFIX=$unpacked/wine WINEDEBUG=-all
trap 'wineserver --wait; rm -rf "$unpacked"' EXIT
tar -xf dist/sugi-*-linux-aarch64.tar.gz -C "$unpacked"
unzip -q dist/sugi-*-windows-x86_64.zip -d "$unpacked"

export FORMATS='svg cmapx json xdot png jpg pdf eps svgz'
OTHER=$(echo qemu-aarch64 "$unpacked"/*-aarch64/bin/sugi) node --test tests/compat/same_bytes/*.test.js
OTHER=$(echo wine "$unpacked"/*-windows-*/bin/sugi.exe) node --test tests/compat/same_bytes/*.test.js
