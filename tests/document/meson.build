document_support_dep = declare_dependency(
  link_with: static_library(
    'document-support',
    'support.c',
    dependencies: [layer_headers['src/commands']],
  ),
  dependencies: [importers_support_dep],
)

documents = [layer_deps['src/commands'], document_support_dep]

tests += {
  'document/test-document': {'dependencies': documents, 'threads': true},
  'document/test-editing': {'dependencies': documents, 'threads': true},
  'document/test-engines': {'dependencies': documents},
  'document/test-level': {'dependencies': documents, 'threads': true},
  'document/test-model': {'dependencies': documents, 'threads': true},
  'document/test-probe': {'dependencies': documents, 'threads': true},
  'document/test-saving': {'dependencies': documents, 'threads': true},
  'document/test-volumes': {'dependencies': documents, 'threads': true},
}
