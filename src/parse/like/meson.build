core_sources += files('comparison.cpp', 'positions.cpp')
