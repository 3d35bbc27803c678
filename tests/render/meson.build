render_support_dep = declare_dependency(
  link_with: static_library(
    'render-support',
    'support.c',
    dependencies: [layer_headers['src/paint']],
  ),
  dependencies: [support_dep],
)

tests += {
  'render/test-camera': {'dependencies': layer_deps['src/paint']},
  'render/test-renderer': {'dependencies': [layer_deps['src/library'], render_support_dep, importers_support_dep], 'draws': true},
}
