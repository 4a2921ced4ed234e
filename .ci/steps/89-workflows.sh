# shellcheck shell=bash
# The GitHub workflows, their scripts, and their use of action.yml.
# packages: shellcheck
need_conda actionlint actionlint
"${toolchain_cache:?}/actionlint/bin/actionlint"
