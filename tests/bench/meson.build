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
