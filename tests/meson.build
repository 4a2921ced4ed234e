catch2 = dependency('catch2', required: get_option('tests'), include_type: 'system')
if not catch2.found()
  subdir_done()
endif

# Optimising Catch2's macros costs more time than the tests take to run.
test_options = ['optimization=0']
# Catch2's header takes longer to compile than most files of tests.
as_one_unit = get_option('by_folder') ? ['unity=on', 'unity_size=100'] : []
unit_args = cpp.get_id() == 'gcc' ? ['-Wno-subobject-linkage'] : []  # as in src/unit.cpp.in
catch_main = static_library(
  'catch_main',
  'support/main.cpp',
  dependencies: catch2,
  override_options: test_options,
  build_by_default: false,
)

# The layout's invariants and random problems, for tests and fuzzers.
layout_checks = static_library(
  'layout_checks',
  'support/arrangement_invariants.cpp',
  'support/invariants.cpp',
  'support/problem_as_dot.cpp',
  'support/problem_text.cpp',
  'support/random_problem.cpp',
  'support/rank_invariants.cpp',
  'support/shrink.cpp',
  dependencies: core_dep,
  cpp_args: unit_args,
  override_options: as_one_unit,
  build_by_default: false,
)

if get_option('fuzzers')
  subdir('fuzz')
endif

# Each folder adds its suite's name and files.
suites = {}
subdir('unit/api')
subdir('unit/base')
subdir('unit/includes')
subdir('property')
subdir('unit/layout')
subdir('unit/parse/dot')
subdir('unit/measure')
subdir('unit/parse/label')
subdir('unit/render')
subdir('unit/scene')
subdir('unit/text')

# Before 1.7, Meson builds with every plain `ninja` whatever a test depends on. Unless the tests were asked for,
# each therefore builds its own suite when it is run.
shell = find_program('sh', required: false)
build_when_run = (
  get_option('tests').auto() and meson.version().version_compare('<1.7') and shell.found() and not meson.is_cross_build()
)

foreach name, sources : suites
  suite = executable(
    'test_' + name,
    sources,
    link_with: name.startswith('layout') ? [catch_main, layout_checks] : [catch_main],
    dependencies: [core_dep, catch2, stb],
    cpp_args: [unit_args, '-DSUGI_SOURCE_DIR="' + meson.project_source_root() + '"'],
    override_options: test_options + as_one_unit,
    build_by_default: false,
  )
  if build_when_run
    test(name, shell, args: ['-c', 'ninja "$0" && "./$0"', 'tests/test_' + name], is_parallel: false, timeout: 0)
  else
    test(name, suite, timeout: 900)
  endif
endforeach
