core_sources += files('attributes.cpp', 'builder.cpp', 'literal.cpp', 'name_table.cpp', 'stand_ins.cpp')
