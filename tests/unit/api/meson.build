suites += {'api': files('api_test.cpp', 'c_api_test.cpp')}
