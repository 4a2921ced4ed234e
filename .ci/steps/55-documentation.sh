# shellcheck shell=bash
# Doxygen (Debian's and the current one), Sphinx, CMake and Python's graphviz, with sugi as their only dot.
# packages: cmake doxygen python3-sphinx python3-graphviz python3-pil pngcheck qpdf poppler-utils ghostscript chromium
# packages: python3-diagrams librsvg2-bin fonts-noto-cjk fonts-noto-color-emoji
need_conda doxygen doxygen
need_node
export DOXYGENS=doxygen:${toolchain_cache:?}/doxygen/bin/doxygen
/usr/bin/python3 -m unittest discover -s tests/compat/documentation
node --test tests/compat/documentation/click.test.js
