# shellcheck shell=bash
# Small drawings against their expected bytes. REGENERATE=1 rewrites those.
PYTHONPATH=tests/support python3 -m unittest discover -s tests/reference
