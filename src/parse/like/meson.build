core_sources += files('json_cursor.cpp', 'positions.cpp')
