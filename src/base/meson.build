core_sources += files('arena.cpp', 'bezier.cpp', 'diagnostics.cpp', 'utf8.cpp', 'trig.cpp')
