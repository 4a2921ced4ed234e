project(
  'sugi',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['cpp_std=c++20', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release'],
)

cpp = meson.get_compiler('cpp')

# Fused multiply-add and vectorised sums round differently, and output must be the same on every machine.
add_project_arguments(
  cpp.get_supported_arguments('-ffp-contract=off', '-fno-math-errno'),
  '-DEIGEN_DONT_VECTORIZE',
  language: 'cpp',
)

eigen = dependency('eigen3', include_type: 'system')
stb = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)
json = dependency('nlohmann_json', include_type: 'system', required: host_machine.system() != 'emscripten')
threads = dependency('threads')

private_includes = include_directories('include', 'src')

# Each folder appends its files. The WebAssembly build leaves out native_sources.
core_sources = []
native_sources = []
subdir('src/base')
subdir('src/model')
subdir('src/parse')
subdir('fonts')
subdir('src/text')
subdir('src/layout')
subdir('src/render')

core = static_library(
  'sugi',
  core_sources + native_sources,
  include_directories: private_includes,
  dependencies: [eigen, stb, json],
)
core_dep = declare_dependency(link_with: core, include_directories: private_includes, dependencies: threads)

if get_option('tests').allowed()
  subdir('tests')
endif
