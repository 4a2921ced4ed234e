cli_sources += files('command.cpp', 'disk_files.cpp', 'job.cpp', 'parallel.cpp', 'site.cpp', 'site_folder.cpp')
