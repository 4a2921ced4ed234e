suites += {'base': files('geometry_test.cpp', 'text_test.cpp', 'workers_test.cpp')}
