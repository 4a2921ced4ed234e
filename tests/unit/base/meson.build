suites += {'base': files('geometry_test.cpp', 'image_info_test.cpp', 'text_test.cpp', 'workers_test.cpp')}
