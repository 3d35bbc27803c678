layers += {
  'src/paint': {
    'uses': ['collision/analysis', 'importers/check', 'src/render'],
    'sources': files(
      'collider-surfaces.c',
      'difference.c',
      'drawable.c',
      'finding-marks.c',
      'fit-map.c',
      'frames.c',
      'glyphs.c',
      'grid.c',
      'handles.c',
      'paint.c',
      'pick.c',
      'scene-image.c',
      'scene-surfaces.c',
      'section.c',
      'shape-surfaces.c',
      'stress.c',
      'volume-marks.c',
    ),
  },
}
