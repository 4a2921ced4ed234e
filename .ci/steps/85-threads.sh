# shellcheck shell=bash
# ThreadSanitizer, with eight threads in the library and in the command line.
# packages: catch2 clang libclang-rt-dev
# only: full
CXX=clang++ configure build-threads -Dbuildtype=custom -Doptimization=1 -Db_sanitize=thread -Db_lundef=false
ninja -C build-threads sugi tests/test_api

# Clang 14's runtime does not start under the widest address randomisation of recent kernels.
steady=(setarch -R)
"${steady[@]}" true 2>/dev/null || steady=()
"${steady[@]}" build-threads/tests/test_api '[threads]'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for i in {1..32}; do cp examples/includes.dot "$scratch/$i.dot"; done
"${steady[@]}" build-threads/sugi -j8 -Tsvg -Tpng -Tpdf -Nfontname=Other -Gfontpath=fonts -O "$scratch"/*.dot
"${steady[@]}" build-threads/sugi -j8 -v "$scratch"/*.dot >"$scratch/out" 2>"$scratch/log" || { cat "$scratch/log" && false; }
"${steady[@]}" build-threads/sugi includes src -j8 --site "$scratch/site"
