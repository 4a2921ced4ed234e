# shellcheck shell=bash
# Each mode of the benchmark runs, on small input. No time is asserted.
# packages: graphviz
scripts/bench --every 20
scripts/bench --every 20 --effort
scripts/bench --scale --sizes 200,2000 --peer-up-to 0
scripts/bench --deadline examples/includes.dot --at 0
scripts/bench --trees --sizes 30,300
