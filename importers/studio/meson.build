layers += {
  'importers/studio': {
    'uses': ['importers/ldraw'],
    'sources': files(
      'bricklink-colors.c',
      'model2.c',
      'studio.c',
    ),
  },
}
