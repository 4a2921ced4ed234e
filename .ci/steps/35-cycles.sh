# shellcheck shell=bash
# No file may include itself through others, and no folder may depend on itself through others.
"$SUGI" includes include src -I include -I src --all-branches --cycles -q
"$SUGI" includes include src -I include -I src --all-branches --cycles -q --folders 2
