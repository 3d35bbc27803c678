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
    'bsp-choice.c',
    'bsp.c',
    'clash.c',
    'collider-desc.c',
    'collider.c',
    'contact.c',
    'convex.c',
    'decimal.c',
    'diagnostic.c',
    'dialect.c',
    'drop.c',
    'epa.c',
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
    'health.c',
    'hull.c',
    'kernels-avx2.c',
    'kernels.c',
    'level.c',
    'mesh.c',
    'minkowski.c',
    'object.c',
    'pair.c',
    'parallel.c',
    'primitive.c',
    'progress.c',
    'ray-cast.c',
    'scene.c',
    'shape-edit.c',
    'shape-health.c',
    'shape.c',
    'solid.c',
    'soup.c',
    'tessellate.c',
    'transform.c',
    'tree-query.c',
    'tree.c',
    'volume.c',
    'world.c',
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
