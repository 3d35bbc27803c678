layers += {
  'collision/shapes': {
    'uses': ['collision/base', 'collision/math'],
    'sources': files(
      'convex.c',
      'hull.c',
      'mesh.c',
      'primitive.c',
      'shape-edit.c',
      'shape.c',
      'tessellate.c',
      'volume.c',
    ),
  },
}
