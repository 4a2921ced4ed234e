core_sources += files('router.cpp')
