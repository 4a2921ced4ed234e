core_sources += files('buffer.cpp', 'number.cpp')
