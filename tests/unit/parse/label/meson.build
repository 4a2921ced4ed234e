suites += {'label': files('label_test.cpp')}
