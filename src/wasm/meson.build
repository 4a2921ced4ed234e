# The library's module is the C API and nothing else: npm/instance.ts loads it, without Emscripten's runtime.
# Only these functions, and what they reach, are linked.
wasm_exports = '''
  malloc free
  sugi_version sugi_dot_version sugi_format sugi_limit_name
  sugi_cancel_pointer sugi_measure_pointer sugi_read_pointer
  sugi_options_new sugi_options_free sugi_options_add_attribute sugi_options_add_format
  sugi_options_set_flag sugi_options_set_limit sugi_options_set_like
  sugi_options_on_cancel sugi_options_on_measure_run sugi_options_on_read
  sugi_graph_new sugi_graph_free sugi_graph_node sugi_graph_edge sugi_graph_subgraph sugi_graph_set
  sugi_draw sugi_draw_graph
  sugi_drawing_free sugi_drawing_drawn sugi_drawing_diagnostic sugi_drawing_render_until
  sugi_drawing_geometry sugi_geometry_free sugi_geometry_page sugi_geometry_node sugi_geometry_edge sugi_geometry_cluster
  sugi_diagram_new sugi_diagram_free sugi_diagram_node sugi_diagram_edge sugi_diagram_cluster sugi_diagram_same_rank
  sugi_diagram_set sugi_lay_out sugi_layout_free sugi_layout_ok sugi_layout_diagnostic sugi_layout_direction sugi_layout_get
  sugi_output_free sugi_output_ok sugi_output_bytes sugi_output_size sugi_output_diagnostic
'''.split()

# The module has a size limit (docs/testing.md), so only the inner loops are compiled for speed.
small_sources = [embedded_fonts[0]]
foreach source : core_sources
  if source not in inner_loop_sources
    small_sources += source
  endif
endforeach

common = {'include_directories': private_includes, 'dependencies': header_libraries, 'cpp_pch': 'pch/standard.hpp'}
fast = static_library('fast', 'shared_sort.cpp', inner_loop_sources, cpp_args: '-O2', kwargs: common)

library_module = executable(
  'sugi',
  'callbacks.cpp',
  small_sources,
  name_suffix: 'wasm',
  kwargs: common,
  cpp_args: ['-Oz', '-DSUGI_BROWSER'],
  link_with: fast,
  link_args: [
    '--no-entry',
    '--profiling-funcs',  # assemble.ts orders the functions by their names, and then drops those
    '-sSTANDALONE_WASM',
    '-sFILESYSTEM=0',
    '-sALLOW_MEMORY_GROWTH',
    '-sMAXIMUM_MEMORY=2GB',
    '-sINITIAL_HEAP=4MB',
    '-sSTACK_SIZE=2MB',
    '-Wl,--stack-first',  # so that an overflow traps and overwrites nothing
    # -Oz alone leaves even accessors as calls, so the threshold is 15. All is in tenths, which makes LLVM's fixed
    # bonus for a function's only call smaller: an engine takes long over the huge functions that it leads to.
    '-Wl,-mllvm,-inline-threshold=150',
    '-Wl,-mllvm,-inline-instr-cost=50',
    '-Wl,-mllvm,-inline-call-penalty=250',
    # Data cut at its zeros packs worse, and an engine optimises a huge function whole for one hot loop.
    '-sBINARYEN_EXTRA_PASSES=--skip-pass=memory-packing,--one-caller-inline-max-function-size=100',
    '-sEXPORTED_FUNCTIONS=_' + ',_'.join(wasm_exports),
  ],
)

# The command line is a module of its own, for Node. It shares the library's objects, but for those of src/api,
# where SUGI_BROWSER leaves out the formats and fonts that browsers do without.
own_sources = [embedded_fonts, native_sources, cli_sources]
shared_sources = []
foreach source : core_sources
  if fs.name(fs.parent(source)) == 'api'
    own_sources += source
  elif source not in inner_loop_sources
    shared_sources += source
  endif
endforeach

executable(
  'module',
  own_sources,
  objects: library_module.extract_objects(shared_sources),
  name_suffix: 'js',
  kwargs: common,
  cpp_args: ['-Os', cli_compile_args],
  link_with: fast,
  build_by_default: false,
  link_args: [
    '-sEXPORT_ES6',
    '-sENVIRONMENT=node',
    '-sNODERAWFS',
    '-sINVOKE_RUN=0',
    '-sEXPORTED_FUNCTIONS=_main,_malloc',
    '-sEXPORTED_RUNTIME_METHODS=callMain,ENV,ERRNO_CODES,FS',
    '-sALLOW_MEMORY_GROWTH',
    '-sMAXIMUM_MEMORY=2GB',
    '-sSTACK_SIZE=8MB',
    '-Wl,--stack-first',
  ],
)
