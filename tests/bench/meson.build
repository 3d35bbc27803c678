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
  dependencies: window,
  implicit_include_directories: false,
  build_by_default: false,
)

# The peers are optional, and nothing but this benchmark uses them.
peer_args = []
peer_libs = []
foreach name : ['bullet', 'fcl']
  peer_dep = dependency(name, required: false, include_type: 'system')
  if peer_dep.found() and add_languages('cpp', native: false, required: false)
    peer_args += '-DHAVE_' + name.to_upper()
    peer_libs += static_library(
      'peer-' + name,
      'peer-@0@.cpp'.format(name),
      cpp_args: ['-DNDEBUG', '-std=c++17'],
      dependencies: peer_dep,
      include_directories: top_include,
      implicit_include_directories: false,
      build_by_default: false,
    )
  endif
endforeach

executable(
  'bench-collide',
  ['bench-collide.c', bench_support],
  c_args: peer_args,
  dependencies: all_importers,
  link_with: peer_libs,
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-generate',
  ['bench-generate.c', bench_support],
  dependencies: [layer_deps['importers/catalog'], layer_deps['importers/check'], json_dep],
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-connectors',
  ['bench-connectors.c', bench_support],
  dependencies: layer_deps['importers/catalog'],
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-scale',
  ['bench-scale.c', bench_support],
  dependencies: layer_deps['importers/catalog'],
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-drag',
  ['bench-drag.c', bench_support],
  dependencies: window,
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-stalls',
  ['bench-stalls.c', bench_support],
  dependencies: window,
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-audit',
  ['bench-audit.c', bench_support],
  dependencies: [json_dep, math_dep],
  include_directories: top_include,
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-verify',
  ['bench-verify.c', 'seeds.c', bench_support],
  dependencies: [layer_deps['importers/catalog'], layer_deps['importers/check'], json_dep],
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-statics',
  ['bench-statics.c', bench_support],
  dependencies: [glib_dep, math_dep],
  include_directories: top_include,
  implicit_include_directories: false,
  build_by_default: false,
)

executable(
  'bench-library',
  ['bench-library.c', bench_support],
  c_args: [
    peer_args,
    '-DPYTHON_SCRIPT="@0@"'.format(meson.current_source_dir() / 'time-python.py'),
    '-DPYTHON_FOLDER="@0@"'.format(meson.project_source_root() / 'src/python'),
    '-DLIBRARY_FOLDER="@0@"'.format(meson.project_build_root() / 'src'),
  ],
  dependencies: layer_deps['src/api'],
  link_with: peer_libs,
  implicit_include_directories: false,
  build_by_default: false,
)
