layers += {
  'importers/library': {
    'uses': ['importers/io'],
    'sources': files(
      'custom-parts.c',
      'discover.c',
      'index.c',
      'layout.c',
      'library.c',
      'part.c',
      'project.c',
      'sniff.c',
    ),
  },
}
