layers += {
  'src/api': {
    'uses': ['importers/catalog', 'collision/workbench'],
    'sources': files(
      'attachments.c',
      'boundary.c',
      'build.c',
      'fit.c',
      'load.c',
      'parts.c',
      'stock.c',
      'text.c',
      'verdict.c',
    ),
  },
}
