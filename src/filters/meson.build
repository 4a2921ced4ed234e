native_sources += files('acyclic.cpp', 'edges.cpp', 'transitive_reduction.cpp', 'unflatten.cpp')
