layers += {
  'importers/studio': {
    'uses': ['importers/ldraw'],
    'sources': files(
      'studio.c',
    ),
  },
}
