# shellcheck shell=bash
# The picture formats, as other programs read them.
# packages: python3-pil pngcheck qpdf poppler-utils ghostscript libxml2-utils librsvg2-bin
# packages: fonts-dejavu-core fonts-dejavu-extra fonts-wqy-microhei fonts-noto-cjk fonts-noto-color-emoji
# packages: fonts-roboto-unhinted fonts-lohit-deva python3-fonttools libjpeg-turbo-progs
PYTHONPATH=tests/support /usr/bin/python3 -m unittest discover -s tests/compat/pictures
