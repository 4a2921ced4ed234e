core_sources += files('components.cpp')
