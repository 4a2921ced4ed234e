cli_sources += files('command.cpp', 'disk_files.cpp', 'job.cpp', 'pages.cpp', 'parallel.cpp', 'site.cpp', 'site_folder.cpp')

configure_file(
  input: 'site_assets.hpp.in',
  output: 'site_assets.hpp',
  configuration: {'STYLE': import('fs').read('site.css'), 'SCRIPT': import('fs').read('site.js')},
)
