# A project of its own. It uses an installed sugi, or else subprojects/sugi.wrap.
project('sugi-examples', 'c', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=release'])

sugi = dependency('sugi')
executable('convert', 'convert.cpp', dependencies: sugi)
executable('builder', 'builder.cpp', dependencies: sugi)
executable('layout', 'layout.cpp', dependencies: sugi)
executable('draw', 'draw.c', dependencies: sugi)
executable('pick', 'pick.c', dependencies: sugi)
