# shellcheck shell=bash
# 100,000 random layout problems with all features mixed, in the optimised build. The unit step runs a few hundred.
# packages: catch2
# only: full
SUGI_PROPERTY_COUNT=100000 scripts/test layout_property --timeout-multiplier 4
