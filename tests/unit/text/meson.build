suites += {'text': files('font_loader_test.cpp', 'font_set_test.cpp')}
