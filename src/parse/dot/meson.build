core_sources += files('encoding.cpp', 'lexer.cpp', 'parser.cpp', 'pasted.cpp')
