core_sources += files('repair.cpp', 'way_round.cpp')
