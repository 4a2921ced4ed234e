suites += {'text': files('cff_test.cpp', 'font_loader_test.cpp', 'font_set_test.cpp', 'outline_test.cpp')}
