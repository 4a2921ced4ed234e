cli_sources += files('command.cpp', 'compilers.cpp', 'disk_files.cpp', 'job.cpp', 'site.cpp', 'site_folder.cpp')
cli_sources += files(host_machine.system() == 'windows' ? 'process_windows.cpp' : 'process_posix.cpp')
