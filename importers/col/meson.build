layers += {
  'importers/col': {
    'uses': ['importers/ldraw'],
    'sources': files(
      'col-export.c',
      'col.c',
    ),
  },
}
