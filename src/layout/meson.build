core_sources += files('pipeline.cpp')
