core_sources += files('entities.cpp', 'html.cpp', 'record.cpp')
