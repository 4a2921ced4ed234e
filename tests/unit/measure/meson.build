suites += {'measure': files('attributes_test.cpp', 'cancellation_test.cpp', 'nodes_test.cpp')}
