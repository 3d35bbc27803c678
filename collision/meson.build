# The searches of fitting once more, for processors that turn out to have AVX2.
wide_args = []
wide_libs = []
if host_machine.cpu_family() == 'x86_64' and cc.has_argument('-mavx2')
  wide_args = ['-DCS_HAVE_AVX2']
  wide_libs = static_library(
    'collision-avx2',
    'fit/search.c',
    c_args: [strict_args, '-mavx2', '-DCS_LANES_AVX2'],
    dependencies: glib_dep,
    include_directories: top_include,
    implicit_include_directories: false,
  )
endif

collision_lib = static_library(
  'collision',
  files(
    'bsp/bsp-choice.c',
    'bsp/bsp.c',
    'query/clash.c',
    'scene/collider-desc.c',
    'query/collider.c',
    'query/contact.c',
    'shapes/convex.c',
    'math/decimal.c',
    'scene/diagnostic.c',
    'scene/format-caps.c',
    'scene/drop.c',
    'query/epa.c',
    'fit/candidate.c',
    'fit/coverage.c',
    'fit/finish.c',
    'fit/fit.c',
    'fit/growth.c',
    'fit/outside.c',
    'fit/samples.c',
    'fit/score.c',
    'fit/search.c',
    'fit/shell.c',
    'health/health.c',
    'shapes/hull.c',
    'query/kernels-avx2.c',
    'query/kernels.c',
    'scene/level.c',
    'shapes/mesh.c',
    'query/minkowski.c',
    'bsp/bsp-model.c',
    'query/pair.c',
    'base/parallel.c',
    'shapes/primitive.c',
    'base/progress.c',
    'query/ray-cast.c',
    'scene/scene.c',
    'shapes/shape-edit.c',
    'health/shape-health.c',
    'shapes/shape.c',
    'query/solid.c',
    'bsp/soup.c',
    'shapes/tessellate.c',
    'math/transform.c',
    'query/tree-query.c',
    'query/tree.c',
    'shapes/volume.c',
    'query/world.c',
  ),
  c_args: [strict_args, wide_args, cc.get_supported_arguments('-Wno-psabi')],
  link_whole: wide_libs,
  dependencies: [glib_dep, math_dep],
  include_directories: top_include,
  implicit_include_directories: false,
)

# Each layer is linked whole into its own tests, so a call into a layer above it fails to link.
collision_dep = declare_dependency(
  link_whole: collision_lib,
  dependencies: [glib_dep, math_dep],
  include_directories: top_include,
)
