core_sources += files('positions.cpp')
