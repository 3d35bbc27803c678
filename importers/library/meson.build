layers += {
  'importers/library': {
    'uses': ['importers/io'],
    'sources': files(
      'custom-parts.c',
      'discover.c',
      'index.c',
      'layout.c',
      'ledger-format.c',
      'ledger.c',
      'library-list.c',
      'library.c',
      'part.c',
      'project.c',
      'sniff.c',
    ),
    'resources': [sample_resources],
  },
}
