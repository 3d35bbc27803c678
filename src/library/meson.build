layers += {
  'src/library': {
    'uses': ['importers/catalog', 'src/jobs', 'src/platform', 'src/render'],
    'sources': files(
      'audit.c',
      'boxed-types.c',
      'generation.c',
      'library-check.c',
      'library-entries.c',
      'library-list.c',
      'library-manager.c',
      'part-pair.c',
      'part-preview.c',
      'report-csv.c',
      'report-html.c',
      'report.c',
      'searchable-catalog.c',
      'thumbnail-cache.c',
      'thumbnailer.c',
    ),
    'resources': [sample_resources],
  },
}
