core_sources += files('bezier.cpp', 'decimal.cpp', 'diagnostics.cpp', 'utf8.cpp', 'trig.cpp', 'workers.cpp')

# "base/version.hpp" defines SUGI_VERSION as a string literal.
configure_file(output: 'version.hpp', configuration: {'SUGI_VERSION': '"' + meson.project_version() + '"'})
