collision_support_dep = declare_dependency(
  link_with: static_library(
    'collision-support',
    ['query/shapes.c', 'scene/support.c'],
    dependencies: [layer_headers['collision/query']],
  ),
  dependencies: [support_dep],
)

parts_dep = declare_dependency(
  link_with: static_library('collision-parts', 'parts.c', dependencies: layer_headers['collision/shapes']),
)

models_dep = declare_dependency(
  link_with: static_library('collision-models', 'verify/models.c', dependencies: layer_headers['collision/verify']),
  dependencies: [parts_dep, support_dep],
)

edits_dep = declare_dependency(
  link_with: static_library('collision-edits', 'analysis/edits.c', dependencies: layer_headers['collision/scene']),
  dependencies: [support_dep],
)

tests += {
  'collision/base/test-paged-array': {'dependencies': [layer_deps['collision/base'], layer_deps['collision/math']], 'threads': true},
  'collision/shapes/test-geometry': {'dependencies': layer_deps['collision/surface']},
  'collision/bsp/test-bsp': {'dependencies': layer_deps['collision/bsp']},
  'collision/query/test-cast': {'dependencies': layer_deps['collision/query'], 'portable': true},
  'collision/query/test-clash': {'dependencies': [layer_deps['collision/query'], collision_support_dep], 'threads': true, 'portable': true},
  'collision/query/test-contact': {'dependencies': [layer_deps['collision/query'], collision_support_dep], 'portable': true},
  'collision/scene/test-format-options': {'dependencies': layer_deps['collision/scene']},
  'collision/health/test-health': {'dependencies': [layer_deps['collision/health'], collision_support_dep]},
  'collision/analysis/test-drop': {'dependencies': layer_deps['collision/analysis']},
  'collision/analysis/test-update': {'dependencies': [layer_deps['collision/analysis'], edits_dep]},
  'collision/joints/test-join': {'dependencies': layer_deps['collision/joints']},
  'collision/detect/test-detect': {'dependencies': [layer_deps['collision/detect'], layer_deps['collision/scene'], parts_dep], 'portable': true},
  'collision/base/test-parallel': {'dependencies': [layer_deps['collision/base'], layer_deps['collision/math']], 'threads': true},
  'collision/plastic/test-cross-section': {'dependencies': [layer_deps['collision/plastic'], parts_dep], 'portable': true},
  'collision/plastic/test-plastic': {'dependencies': [layer_deps['collision/plastic'], parts_dep], 'portable': true},
  'collision/build/test-build': {'dependencies': [layer_deps['collision/build'], parts_dep], 'threads': true},
  'collision/build/test-proximity': {'dependencies': layer_deps['collision/build']},
  'collision/verify/test-rules': {'dependencies': [layer_deps['collision/verify'], models_dep], 'portable': true},
  'collision/verify/test-verdict': {'dependencies': [layer_deps['collision/verify'], models_dep], 'threads': true},
  'collision/workbench/test-workbench': {'dependencies': [layer_deps['collision/workbench'], models_dep]},
  'collision/fit/test-fit': {'dependencies': layer_deps['collision/fit']},
}
