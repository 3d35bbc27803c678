layers += {
  'importers/ldraw': {
    'uses': ['importers/format', 'collision/surface'],
    'sources': files(
      'block-type.c',
      'caps.c',
      'color.c',
      'file.c',
      'geometry-lines.c',
      'instructions.c',
      'loader.c',
      'markup.c',
      'mesh.c',
      'names.c',
      'node.c',
      'part-designer.c',
      'places.c',
      'preview.c',
      'rewrite.c',
      'studs.c',
      'unplaced.c',
    ),
  },
}
