# shellcheck shell=bash
scripts/fuzz --quick
