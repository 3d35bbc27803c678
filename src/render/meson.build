layers += {
  'src/render': {
    'uses': ['importers/io', 'collision/health'],
    'dependencies': [epoxy_dep, png_dep],
    'sources': files(
      'buffers.c',
      'camera.c',
      'canvas.c',
      'coarsen.c',
      'image.c',
      'occlusion.c',
      'picture.c',
      'program.c',
      'renderer.c',
      'runs.c',
      'sight.c',
      'smooth.c',
      'surface.c',
      'theme.c',
    ),
    'resources': [engine_resources],
  },
}
