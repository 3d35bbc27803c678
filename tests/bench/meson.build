# `./dev bench` builds and runs these.
bench_support = files('support.c')

executable(
  'bench-parts',
  ['bench-parts.c', bench_support],
  dependencies: [glib_dep, math_dep],
  include_directories: top_include,
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-window',
  ['bench-window.c', bench_support],
  dependencies: widgets_dep,
  link_with: support_lib,
  implicit_include_directories: false,
  build_by_default: false,
)

# The peers are optional, and nothing but this benchmark uses them.
peer_sources = []
peer_args = []
peer_deps = []
foreach name : ['bullet', 'fcl']
  peer_dep = dependency(name, required: false, include_type: 'system')
  if peer_dep.found() and add_languages('cpp', native: false, required: false)
    peer_sources += 'peer-@0@.cpp'.format(name)
    peer_args += '-DHAVE_' + name.to_upper()
    peer_deps += peer_dep
  endif
endforeach

executable(
  'bench-collide',
  ['bench-collide.c', bench_support, peer_sources],
  c_args: peer_args,
  cpp_args: ['-DNDEBUG', '-std=c++17'],
  dependencies: [importers_dep, peer_deps],
  link_with: support_lib,
  implicit_include_directories: false,
  build_by_default: false,
)
