collision_lib = static_library(
  'collision',
  files(
    'collider-desc.c',
    'collider.c',
    'decimal.c',
    'diagnostic.c',
    'health.c',
    'hull.c',
    'mesh.c',
    'parallel.c',
    'primitive.c',
    'progress.c',
    'ray-cast.c',
    'scene.c',
    'shape-health.c',
    'shape.c',
    'transform.c',
    'tree.c',
    'world.c',
  ),
  c_args: strict_args,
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
