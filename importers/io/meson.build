layers += {
  'importers/io': {
    'uses': ['collision/scene'],
    'dependencies': [gio_dep, archive_dep],
    'sources': files(
      'cache.c',
      'changes.c',
      'encoding.c',
      'file-tree.c',
      'file.c',
      'interrupt.c',
      'name.c',
      'problem.c',
      is_windows ? 'system-windows.c' : 'system-unix.c',
      'text.c',
      'zip.c',
    ),
  },
}
