layers += {
  'src/cli': {
    'uses': ['src/library'],
    'sources': files(
      'bsp.c',
      'check.c',
      'collide.c',
      'command.c',
      'export.c',
      'generate.c',
      'info.c',
      'json.c',
      'list.c',
      'output.c',
      'render.c',
      'report.c',
      'shape-json.c',
    ),
  },
}
