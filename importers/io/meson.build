layers += {
  'importers/io': {
    'uses': ['collision/scene'],
    'dependencies': [gio_dep, archive_dep],
    'sources': files(
      'file-tree.c',
      'file.c',
      'problem.c',
      'text.c',
      'zip.c',
    ),
  },
}
