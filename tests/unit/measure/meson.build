suites += {'measure': files('attributes_test.cpp', 'nodes_test.cpp')}
