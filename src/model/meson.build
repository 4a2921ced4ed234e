core_sources += files('attributes.cpp', 'builder.cpp', 'name_table.cpp')
