api = [
  layer_deps['src/api'],
  declare_dependency(link_with: static_library('api-support', 'support.c', dependencies: layer_headers['src/api'])),
  io_support_dep,
]

tests += {
  'api/test-grid': {'dependencies': api, 'threads': true},
  'api/test-misuse': {'dependencies': api},
  'api/test-models': {'dependencies': api, 'threads': true},
}
