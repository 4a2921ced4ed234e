core_sources += files(
  'bezier.cpp',
  'decimal.cpp',
  'diagnostics.cpp',
  'image_info.cpp',
  'markup.cpp',
  'shell_words.cpp',
  'trig.cpp',
  'typography.cpp',
  'url.cpp',
  'utf8.cpp',
  'workers.cpp',
)
native_sources += files('digraph.cpp')

# "base/version.hpp" defines these as string literals. The second is the dot whose sizes and output sugi follows;
# callers read it from -V to choose their workarounds.
configure_file(
  output: 'version.hpp',
  configuration: {'SUGI_VERSION': '"' + meson.project_version() + '"', 'SUGI_DOT_VERSION': '"2.43.0"'},
)
