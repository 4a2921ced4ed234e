suites += {'text': files('font_set_test.cpp', 'image_info_test.cpp')}
