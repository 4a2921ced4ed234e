# For those who work on sugi. Nothing here is installed.
state_svg = files('passes/state_svg.cpp')
executable('sugi-passes', 'passes/main.cpp', state_svg, dependencies: core_dep, build_by_default: false)
