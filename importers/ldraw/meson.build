layers += {
  'importers/ldraw': {
    'uses': ['importers/format', 'collision/fit'],
    'sources': files(
      'attachments.c',
      'caps.c',
      'col-export.c',
      'col.c',
      'color.c',
      'file.c',
      'fill.c',
      'fit-cache.c',
      'format.c',
      'loader.c',
      'mesh.c',
      'model.c',
      'node.c',
      'part.c',
      'preview.c',
    ),
  },
}
