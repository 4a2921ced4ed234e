suites += {'base': files('geometry_test.cpp')}
