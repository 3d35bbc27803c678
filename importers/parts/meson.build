layers += {
  'importers/parts': {
    'uses': ['importers/col', 'importers/conn', 'importers/ldcad', 'collision/detect', 'collision/fit'],
    'sources': files(
      'attachments.c',
      'connectors.c',
      'fill.c',
      'fit-cache.c',
      'materials.c',
      'part.c',
      'prints.c',
      'relatives.c',
      'shadow.c',
    ),
    'resources': [material_resources],
  },
}
