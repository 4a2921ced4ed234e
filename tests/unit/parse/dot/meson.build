suites += {'dot': files('parser_test.cpp', '../like/positions_test.cpp')}
