# shellcheck shell=bash
# Run by test_debian.py in a root that has Doxygen, Graphviz and its Python callers, but no compiler.
set -euxo pipefail
cd "$(dirname "$0")"
export PATH=/usr/sbin:/usr/bin

installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1")" = installed ]; }
absent() { if "$@"; then exit 1; fi; }
graph='digraph { seed -> tree }'
absent command -v cc

# Without the stand-in, Graphviz stays as it is.
apt-get install -y ./sugi_*.deb ./libsugi*.deb
dot -Tsvg <<<"$graph" >graphviz.svg
absent grep -F '(sugi ' graphviz.svg
[ "$(sugi --dot-path)" = /usr/libexec/sugi ]

apt-get install -y ./sugi-dot_*.deb
apt-get autoremove -y
absent installed graphviz
absent installed libgvc6
installed python3-graphviz
installed python3-pydot
for name in dot acyclic nop tred unflatten neato gvpr; do
  "$name" -V 2>&1 | grep -F '(sugi '
done

python3 -c "import graphviz; graphviz.Source('$graph').render('graphviz', format='svg')"
python3 -c "import pydot; pydot.graph_from_dot_data('$graph')[0].write_svg('pydot.svg')"
printf '%s\n' DOT_IMAGE_FORMAT=svg DOT_PATH= OUTPUT_DIRECTORY=out WARN_AS_ERROR=YES | cat Doxyfile - | doxygen -
for picture in graphviz.svg pydot.svg out/html/circle_8hpp__incl.svg; do
  grep -F '(sugi ' "$picture"
done

packages=(sugi sugi-dot libsugi-dev "$(dpkg-query -W -f '${Package}' 'libsugi[0-9]*')")
apt-get purge -y "${packages[@]}"
absent dpkg-query -W '*sugi*'
[ -z "$(find /etc /root /usr /var/lib -iname '*sugi*' -o -lname '*sugi*')" ]
