core_sources += files('bezier.cpp', 'trig.cpp')
