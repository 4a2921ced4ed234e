#!/usr/bin/env bash
# How the stored files were made, by the release's own program. They are never made again by a later one.
# usage: store.sh SUGI_0_1_0
set -euo pipefail
cd "$(dirname "$0")"

# The graph with its nodes in an order that a fresh layout does not choose.
shuffled() {
  sed '$d' like/graph.dot
  printf '{ rank=same; edge [style=invis]; %s }\n' 'loaf -> bun -> pie'
  printf '%s\n' 'mill -> bran [minlen=3]' '}'
}
earlier=$(shuffled | "$1" -Tjson0)
for format in json json0 dot xdot plain; do
  "$1" --like <(echo "$earlier") "-T$format" like/graph.dot -o "like/earlier.$format"
done

# An archive, so that no formatter or change of line ends touches the pages.
"$1" includes tree --root tree -I tree/include --site site
tar -czf site.tar.gz --sort=name --owner=0 --group=0 --numeric-owner --mtime=@0 --remove-files site
