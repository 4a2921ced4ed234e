# shellcheck shell=bash
scripts/lint
