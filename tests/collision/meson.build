collision_support_dep = declare_dependency(
  link_with: static_library(
    'collision-support',
    ['query/shapes.c', 'scene/support.c'],
    dependencies: [layer_headers['collision/query']],
  ),
  dependencies: [support_dep],
)

tests += {
  'collision/shapes/test-geometry': {'dependencies': layer_deps['collision/query']},
  'collision/query/test-clash': {'dependencies': [layer_deps['collision/query'], collision_support_dep], 'threads': true, 'portable': true},
  'collision/query/test-contact': {'dependencies': [layer_deps['collision/query'], collision_support_dep], 'portable': true},
  'collision/health/test-health': {'dependencies': [layer_deps['collision/health'], collision_support_dep]},
  'collision/fit/test-fit': {'dependencies': layer_deps['collision/fit']},
}
