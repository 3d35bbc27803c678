cli_support_dep = declare_dependency(
  link_with: static_library(
    'cli-support',
    'support.c',
    dependencies: [layer_headers['importers/catalog'], json_dep],
  ),
  dependencies: [importers_support_dep, json_dep],
)

commands = [layer_deps['src/library'], cli_support_dep, render_support_dep]

tests += {
  'cli/test-connectors': {'dependencies': commands, 'threads': true},
  'cli/test-engines': {'dependencies': commands},
  'cli/test-import': {'dependencies': commands},
  'cli/test-statics': {'dependencies': commands},
  'cli/test-explain': {'dependencies': commands},
  'cli/test-fit': {'dependencies': commands, 'threads': true},
  'cli/test-fix': {'dependencies': commands, 'threads': true},
  'cli/test-generate': {'dependencies': commands, 'threads': true},
  'cli/test-install': {'dependencies': commands, 'threads': true},
  'cli/test-limits': {'dependencies': commands},
  'cli/test-locale': {'dependencies': commands},
  'cli/test-meshes': {'dependencies': commands},
  'cli/test-models': {'dependencies': commands, 'threads': true},
  'cli/test-names': {'dependencies': commands},
  'cli/test-parts': {'dependencies': commands, 'threads': true},
  'cli/test-reading': {'dependencies': commands},
  'cli/test-scenes': {'dependencies': commands},
  'cli/test-studio': {'dependencies': [commands, cc.find_library('util', required: false)]},
  'cli/test-submodels': {'dependencies': commands},
  'cli/test-variants': {'dependencies': commands},
  'cli/test-verify': {'dependencies': commands, 'threads': true},
}
