libraries = [layer_deps['src/library'], render_support_dep, importers_support_dep]

tests += {
  'library/test-library-manager': {'dependencies': libraries, 'threads': true},
  'library/test-report': {'dependencies': [layer_deps['src/commands'], render_support_dep, cli_support_dep], 'threads': true, 'draws': true},
  'library/test-thumbnails': {'dependencies': libraries, 'threads': true, 'draws': true},
}
